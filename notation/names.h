// How boards, moves and players are written in output.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/rules.h"

namespace plybase {

// One digit a cell: 0 empty, 1 the first player, 2 the second.
std::string board_digits(const Geometry& board, const State& state);
// The same with '.', 'x' and 'o', and '#' for a blocked cell, which spreadsheets do not take for a
// number or a formula.
std::string board_letters(const Geometry& board, const State& state);
// "010200000 1", which reads back as the same position.
std::string state_text(const Geometry& board, const State& state);

// "b2" or "pass".
std::string move_name(const Geometry& board, Move move);

template <class Moves>
std::vector<std::string> move_names(const Geometry& board, const Moves& moves) {
  std::vector<std::string> names;
  names.reserve(moves.size());
  for (const Move move : moves) names.push_back(move_name(board, move));
  return names;
}
// "b2 a1".
std::string moves_text(const Geometry& board, const std::vector<Move>& moves);

// "o" and "x", or "Black" and "White".
std::string_view side_name(const Rules& rules, Side side);
constexpr std::string_view seat_name(Side side) {
  return side == Side::first ? "first" : "second";
}
std::string_view status_name(Status status);
// "win", "draw" or "loss".
std::string_view outcome_word(int score);

}  // namespace plybase
