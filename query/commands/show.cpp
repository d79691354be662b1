#include "query/commands/command.h"
#include "query/drawing/board_picture.h"
#include "query/report/answer_report.h"
#include "query/report/board_text.h"
#include "query/report/wording.h"
#include "terminal/console.h"

namespace plybase {
namespace {

int run_show(const Arguments& arguments, Context& context) {
  const auto picture = arguments.text("output");
  if (picture) check_picture_name(*picture);
  const auto backup = arguments.choice("backup", {"random", "minimax"});
  context.read_first_mark();
  const RequestClock::Running timed;
  const Located located = context.position();
  const Rules& rules = *located.game;
  const State& state = located.state;

  Progress& solving = context.show_solving();
  std::optional<ValueGrid> grid;
  if (arguments.has("scores") || backup) {
    Oracle& oracle = context.oracle(located.game);
    const GridView view{rules, state, context.view(state, Side::first)};
    grid = backup == "minimax" ? minimax_grid(oracle, view)
                               : random_play_grid(oracle, view, context.scope().playouts);
  }
  std::optional<Answer> found;
  if (arguments.has("json") || (!grid && !picture))
    found = answer(context.oracle(located.game), state, context.scope());
  solving.finish();
  if (picture) save_picture(board_picture(rules, state, grid), *picture);

  if (arguments.has("json")) {
    print(answer_json(rules, found.value(), context.dialect()).line());
  } else if (grid && !picture) {
    print(bare_board_text(rules, state) + "\n" + grid_text(rules.geometry(), *grid));
    // Standard output holds the board and the grid alone.
    flush_output();
    tell(fmt::format("{}; {}.", grid->caption, turn_line(rules, state)));
    if (!grid->footnote.empty()) tell(grid->footnote);
  } else if (!picture) {
    print(answer_text(rules, found.value()));
  }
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
       {game_option,
        moves_option,
        dialect_option,
        to_move_option,
        {"scores,s", "", "print each cell's random-play score for the first player"},
        {"backup", "random|minimax", "what the cells show; minimax gives perfect play's scores"},
        {"output,o", "PICTURE", "draw the board into a .png, .svg or .pdf file"},
        view_option,
        first_option,
        values_option,
        no_moves_option,
        playouts_option,
        seed_option,
        time_option,
        threads_option,
        memory_option,
        json_option,
        db_option},
       {"plybase 010200000", "plybase 010200000 -s -o heat.png",
        "plybase -----OX--XO----- X --json", "plybase --game connect4 --moves 4453",
        "plybase --game othello-8x8 --values none --playouts 100000"}},
      run_show};
}

}  // namespace plybase
