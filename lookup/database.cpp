#include "lookup/database.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "schema/open.h"

namespace plybase {

Database::Database(Connection connection) : connection_(std::move(connection)) {
  read_content();
}

// A borrowed connection is inside its owner's statement, which holds the file.
void Database::hold() {
  if (is_held_) return;
  try {
    is_held_ = true;
    if (!connection_.is_borrowed()) connection_.execute("BEGIN; PRAGMA main.schema_version");
    if (connection_.data_version() == data_version_) return;
    data_version_.reset();
    check_identity(connection_);
    read_content();
  } catch (...) {
    release();
    throw;
  }
}

void Database::reconnect(Connection connection) {
  connection_ = std::move(connection);
  connection_.end_transaction();
  data_version_.reset();
  is_held_ = false;
  hold();
}

void Database::read_content() {
  games_ = read_games(connection_);
  for (auto& [name, oracle] : oracles_) {
    const GameInfo* game = find(oracle.rules());
    oracle.replace_store(game == nullptr ? nullptr : open_store(connection_, *game));
  }
  data_version_ = connection_.data_version();
  // SQLite's default for the pages that it keeps.
  constexpr std::uint64_t page_cache_bytes = 2 << 20;
  if (!connection_.is_borrowed())
    page_cache_claim_.resize(std::min(connection_.file_size(), page_cache_bytes));
}

void Database::release() {
  if (std::exchange(is_held_, false) && !connection_.is_borrowed()) connection_.end_transaction();
}

const GameInfo* Database::find(const Rules& rules) const {
  for (const GameInfo& game : games()) {
    if (game.rules->identity() == rules.identity()) return &game;
  }
  return nullptr;
}

const GameInfo& Database::require(const Rules& rules) const {
  if (const GameInfo* game = find(rules)) return *game;
  if (std::ranges::count(games_.unknown, rules.name(), &UnknownGame::name) != 0) {
    throw UnsupportedFile("{} holds {} in a form that needs a newer Plybase", connection_.label(),
                          rules.name());
  }
  if (!rules.definition().empty()) {
    throw InputError(
        "{} has no {} with these rules; build it with: plybase-build RULES.json -o FILE",
        connection_.label(), rules.name());
  }
  if (rules.geometry().cells() > max_cells_usually_stored) {
    throw LimitError(
        "{} has no {}, and few boards so large can be stored whole; plybase-build --book makes a "
        "book of its opening",
        connection_.label(), rules.name());
  }
  throw InputError("{} has no {}, only {}; build it with: plybase-build {} -o FILE",
                   connection_.label(), rules.name(), game_names(), rules.name());
}

Oracle& Database::oracle(const Rules& rules) {
  const GameInfo& game = require(rules);
  if (const auto open = oracles_.find(rules.identity()); open != oracles_.end())
    return open->second;
  return oracles_.try_emplace(rules.identity(), game.rules, open_store(connection_, game))
      .first->second;
}

std::string Database::game_names() const {
  std::vector<std::string> names;
  names.reserve(games().size());
  for (const GameInfo& game : games()) names.push_back(game.rules->name());
  return names.empty() ? "no games at all" : join(names, ", ");
}

}  // namespace plybase
