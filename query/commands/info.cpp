#include "base/text.h"
#include "query/commands/command.h"
#include "query/report/wording.h"
#include "schema/open.h"

namespace plybase {
namespace {

// So that the author of a rules file can see how it was read.
std::string rules_text(const Rules& rules) {
  const Geometry& board = rules.geometry();
  return fmt::format("{}x{}, {}, {}", board.width(), board.height(),
                     counted(rules.lines().size(), "line"),
                     counted(count(board.blocked()), "blocked cell"));
}

using InfoRows = std::vector<std::vector<std::string>>;

InfoRows rows_of(const GameInfo& game) {
  InfoRows rows = {
      {"  layout", fmt::format("{}, {} values{}", layout_name(game.layout), game.values_name(),
                               game.horizon ? fmt::format(", horizon {}", *game.horizon) : "")},
      {"  classes", fmt::format("{} ({})", with_commas(game.classes()),
                                counted(game.orientations(), "orientation"))},
      {"  pieces", fmt::format("{} to {}", game.layers.front().pieces, game.layers.back().pieces)}};
  if (const auto placements = game.book_placements())
    rows[0][1] = "a book of the first " + counted(*placements, "placement");
  if (!game.rules->definition().empty())
    rows.insert(rows.begin(), {"  rules", rules_text(*game.rules)});
  return rows;
}

InfoRows rows_of(const GraphInfo& graph) {
  if (graph.rules) {
    return {{"  layout",
             graph.book
                 ? "a book of the scores of the first " + counted(*graph.book, "move")
                 : fmt::format("{}, {} values", layout_name(graph.layout()), graph.values_name())},
            {"  classes",
             with_commas(graph.classes) +
                 (graph.positions == 0 ? "" : " (" + counted(graph.positions, "position") + ")")}};
  }
  return {{"  layout", fmt::format("rows, {} values", graph.values_name())},
          {"  positions",
           fmt::format("{} ({}{})", with_commas(graph.positions), counted(graph.moves, "move"),
                       graph.has_cycles ? ", with cycles" : "")},
          {"  start", quote(graph.start_board)}};
}

std::string game_text(Oracle& oracle, InfoRows rows, const std::string& digest) {
  const Game& game = oracle.rules();
  const State state = game.start_state();
  const Values start = oracle.values(state, Detail::all);
  rows.push_back({"  perfect play", verdict(game, state.to_move, start)});
  if (start.random) {
    const std::optional random =
        state.to_move == Side::first ? start.random : start.random->for_opponent();
    rows.push_back({"  random play", fmt::format("the first player wins {}, draws {} and loses {}",
                                                 percent(random->win), percent(random->draw),
                                                 percent(random->loss))});
  }
  rows.push_back({"  digest", digest});
  return "\n" + game_heading(game.name(), game.title(), game.description()) +
         table_text(rows, "ll");
}

}  // namespace

int run_info(Request& request) {
  if (request.options().is_on("json")) return print_json(request);
  Database& database = request.reader().database();
  const ChosenGames games = request.chosen_games();
  std::string text =
      fmt::format("{}: format {}, {}\n", database.connection().label(),
                  format_version(database.connection()), counted(database.size(), "game"));
  for (const GameInfo* game : games.tables)
    text += game_text(request.oracle(game->rules), rows_of(*game), game->digest);
  for (const GraphInfo* graph : games.graphs)
    text += game_text(database.oracle(*graph), rows_of(*graph), graph->digest);
  for (const SharedGame& game :
       request.options().has("game") ? std::vector<SharedGame>() : request.reader().book_games()) {
    text += fmt::format("\n{} is answered from a shipped book.", game->name());
  }
  print(text.ends_with('.') ? text + '\n' : text);
  return 0;
}

}  // namespace plybase
