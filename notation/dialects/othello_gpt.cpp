// Othello-GPT: 0 is White, 1 is empty and 2 is Black.
#include <algorithm>
#include <cmath>

#include "notation/dialects/recoding.h"

namespace plybase {
namespace {

// Games grow from the centre. So they do in Othello-GPT's digits, where 1 is an empty cell.
bool has_black_outside_empties(const Rules& rules, const State& state) {
  const Geometry& board = rules.geometry();
  const auto mean_ring = [&](Bits cells) {
    double sum = 0;
    for (const int cell : Cells(cells))
      sum += std::max(std::abs(board.column(cell) - 3.5), std::abs(board.row(cell) - 3.5));
    return sum / std::max(count(cells), 1);
  };
  const Bits empty = ~state.position.occupied();
  return board.width() == 8 && board.height() == 8 && empty != 0 &&
         mean_ring(state.pieces_of(Side::first)) > mean_ring(empty) + 0.5;
}

const char* othello_gpt_doubt(const Record& /*given*/, const Located& reading) {
  const Rules& rules = *reading.game;
  return rules.family() == Family::othello && has_black_outside_empties(rules, reading.start)
             ? "0 may be an empty cell, or White"
             : nullptr;
}

const char* othello_gpt_game_of(const Record& given) {
  const std::string& board = given[Record::board];
  return (board.empty() || board_has(given, ",")) && words_of(board, " ,[]").size() != 16
             ? "othello-8x8"
             : nullptr;
}

void translate_othello_gpt(const Rules& rules, const Record& /*record*/, BoardScan& scan) {
  if (rules.family() != Family::othello)
    throw InputError("the dialect othello-gpt is for Othello, not for {}", rules.name());
  recode(scan, U"120", U"012", "0 for White, 1 for empty and 2 for Black");
  recode_side(scan, U"02", U"21");
}

}  // namespace

Dialect othello_gpt_dialect() {
  return {.name = "othello-gpt",
          .counts_actions = true,
          .resembles =
              [](const Record& given) {
                return board_has(given, "[,") && std::ranges::count(given[Record::board], '1') > 4;
              },
          .doubt = othello_gpt_doubt,
          .game_of = othello_gpt_game_of,
          .translate = translate_othello_gpt};
}

}  // namespace plybase
