#include "lookup/database.h"

#include "base/text.h"
#include "schema/game_table.h"

namespace plybase {

Database::Database(Connection connection)
    : connection_(std::move(connection)), games_(read_games(connection_)) {}

const GameInfo* Database::find(const Rules& rules) const {
  for (const GameInfo& game : games_) {
    if (game.rules->name() == rules.name()) return &game;
  }
  return nullptr;
}

const GameInfo& Database::require(const Rules& rules) const {
  if (const GameInfo* game = find(rules)) return *game;
  if (rules.geometry().cells() > max_stored_cells) {
    throw LimitError("{} is too large for any database, whose limit is {} cells", rules.name(),
                     max_stored_cells);
  }
  throw InputError("{} has no {}, only {}; build it with: plybase-build {} -o FILE",
                   connection_.label(), rules.name(), game_names(), rules.name());
}

Oracle& Database::oracle(const Rules& rules) {
  if (const auto open = oracles_.find(rules.name()); open != oracles_.end()) return open->second;
  const GameInfo& game = require(rules);
  return oracles_.try_emplace(rules.name(), game.rules, open_store(connection_, game))
      .first->second;
}

std::string Database::game_names() const {
  std::vector<std::string> names;
  names.reserve(games_.size());
  for (const GameInfo& game : games_) names.push_back(game.rules->name());
  return names.empty() ? "no games at all" : join(names, ", ");
}

}  // namespace plybase
