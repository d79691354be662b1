#include "notation/names.h"

#include "base/text.h"

namespace plybase {
namespace {

std::string board_in(std::string_view alphabet, const Geometry& board, const State& state) {
  std::string text(board.cells(), alphabet[0]);
  for (const Side side : {Side::first, Side::second}) {
    for (const int cell : Cells(state.pieces_of(side))) text[cell] = alphabet[number(side)];
  }
  return text;
}

}  // namespace

std::string board_digits(const Geometry& board, const State& state) {
  return board_in("012", board, state);
}

std::string board_letters(const Geometry& board, const State& state) {
  std::string letters = board_in(".xo", board, state);
  for (const int cell : Cells(board.blocked())) letters[cell] = '#';
  return letters;
}

std::string state_text(const Geometry& board, const State& state) {
  return board_digits(board, state) + " " + std::to_string(number(state.to_move));
}

std::string move_name(const Geometry& board, Move move) {
  return move == pass_move ? "pass" : cell_name(board.column(move), board.row(move));
}

std::string moves_text(const Geometry& board, const std::vector<Move>& moves) {
  return join(move_names(board, moves), " ");
}

std::string_view side_name(const Rules& rules, Side side) {
  return rules.look().side(side).name;
}

std::string_view status_name(Status status) {
  if (status == Status::playing) return "playing";
  return status == Status::pass ? "pass" : "over";
}

std::string_view outcome_word(int score) {
  if (score == 0) return "draw";
  return score > 0 ? "win" : "loss";
}

}  // namespace plybase
