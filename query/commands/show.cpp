#include "commands/lookups.h"
#include "query/commands/command.h"
#include "query/drawing/board_picture.h"
#include "query/report/answer_report.h"
#include "query/report/board_text.h"
#include "query/report/wording.h"

namespace plybase {
namespace {

int run_show(Request& request) {
  const Options& options = request.options();
  const auto picture = picture_name(request);
  const RequestClock::Running timed;
  const RequestClock::Watch solving = showing_solves(request);
  const Located located = request.position();
  const Rules& rules = *located.game;
  const State& state = located.state;

  std::optional<ValueGrid> grid;
  if (options.is_on("scores") || options.has("backup")) {
    Oracle& oracle = request.oracle(located.game);
    const GridView view{rules, state, request.view(state)};
    grid = options.is("backup", "minimax")
               ? minimax_grid(oracle, view)
               : random_play_grid(oracle, view, request.scope().playouts);
  }
  std::string text;
  if (options.is_on("json")) {
    text = answer_json(rules, show(request, located), request.dialect()).line();
  } else if (!picture) {
    text = grid ? bare_board_text(rules, state) + "\n" + grid_text(rules.geometry(), *grid)
                : answer_text(rules, show(request, located));
  }
  request.progress().finish();
  if (picture) save_picture(board_picture(rules, state, grid), *picture);
  print(text);
  if (!grid || picture || options.is_on("json")) return 0;
  // Standard output holds the board and the grid alone.
  flush_output();
  tell(fmt::format("{}; {}.", grid->caption, turn_line(rules, state)));
  if (!grid->footnote.empty()) tell(grid->footnote);
  return 0;
}

}  // namespace

Command show_command() {
  return {
      "show",
      "the values of a position and its moves (the default)",
      {"plybase [show] [POSITION [SIDE]] [OPTION...]",
       "Shows who wins with perfect play, the chances in random play, every move's values and the\n"
       "best line. A position is a board, row by row, in digits (0 empty, 1 first player, 2 "
       "second)\n"
       "or letters; without one it is the start.",
       {"plybase 010200000", "plybase 010200000 -s -o heat.png",
        "plybase -----OX--XO----- X --json", "plybase --game connect4 --moves 4453",
        "plybase --game othello-8x8 --values none --playouts 100000"}},
      run_show};
}

}  // namespace plybase
