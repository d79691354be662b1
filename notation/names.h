// How boards, moves and players are written in output.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/rules.h"

namespace plybase {

// A board of cells with '.', 'x' and 'o', and '#' for a blocked cell, which spreadsheets do not
// take for a number or a formula.
std::string board_letters(const Rules& rules, const State& state);
// "010200000 1", which reads back as the same position. A board that would not fit into such a line
// is a JSON string.
std::string state_text(const Game& game, const State& state);
template <class Moves>
std::vector<std::string> move_names(const Game& game, const Moves& moves) {
  std::vector<std::string> names;
  names.reserve(moves.size());
  for (const Move move : moves) names.push_back(game.move_name(move));
  return names;
}
// The move's name, as a JSON string unless it is one plain word.
std::string move_word(const Game& game, Move move);
// "b2 a1", which reads back as the same moves.
std::string moves_text(const Game& game, const std::vector<Move>& moves);
// "o" and "x", or "Black" and "White".
std::string_view side_name(const Game& rules, Side side);
constexpr std::string_view seat_name(Side side) {
  return side == Side::first ? "first" : "second";
}
std::string_view status_name(Status status);
// "win", "draw" or "loss".
std::string_view outcome_word(int score);

}  // namespace plybase
