#include "base/text.h"
#include "query/commands/command.h"
#include "query/report/wording.h"

namespace plybase {
namespace {

// So that the author of a rules file can see how it was read.
std::string rules_text(const Rules& rules) {
  const Geometry& board = rules.geometry();
  return fmt::format("{}x{}, {}, {}", board.width(), board.height(),
                     counted(rules.lines().size(), "line"),
                     counted(count(board.blocked()), "blocked cell"));
}

std::string game_text(const GameInfo& game, const Values& start) {
  std::vector<std::vector<std::string>> rows = {
      {"  layout", fmt::format("{}, {} values{}", layout_name(game.layout), game.values_name(),
                               game.horizon ? fmt::format(", horizon {}", *game.horizon) : "")},
      {"  classes", fmt::format("{} ({})", with_commas(game.classes()),
                                counted(game.orientations(), "orientation"))},
      {"  pieces", fmt::format("{} to {}", game.layers.front().pieces, game.layers.back().pieces)},
      {"  perfect play", verdict(*game.rules, Side::first, start)}};
  if (const auto placements = game.book_placements())
    rows[0][1] = "a book of the first " + counted(*placements, "placement");
  if (!game.rules->definition().empty())
    rows.insert(rows.begin(), {"  rules", rules_text(*game.rules)});
  if (const auto& random = start.random) {
    rows.push_back({"  random play", fmt::format("the first player wins {}, draws {} and loses {}",
                                                 percent(random->win), percent(random->draw),
                                                 percent(random->loss))});
  }
  rows.push_back({"  digest", game.digest});
  return "\n" + game_heading(game.rules->name(), game.rules->title(), game.rules->description()) +
         table_text(rows, "ll");
}

}  // namespace

int run_info(Request& request) {
  if (request.options().is_on("json")) return print_json(request);
  Database& database = request.reader().database();
  const std::vector<const GameInfo*> games = request.chosen_games();
  std::string text = fmt::format("{}: format {}, {}\n", database.connection().label(),
                                 format_version, counted(database.games().size(), "game"));
  for (const GameInfo* game : games) {
    const Values start = request.oracle(game->rules).values(game->rules->start());
    text += game_text(*game, start);
  }
  for (const SharedRules& game :
       request.options().has("game") ? std::vector<SharedRules>() : request.reader().book_games()) {
    text += fmt::format("\n{} is answered from a shipped book.", game->name());
  }
  print(text.ends_with('.') ? text + '\n' : text);
  return 0;
}

}  // namespace plybase
