// Values in words and figures, for people.
#pragma once

#include <string>
#include <vector>

#include "games/values.h"
#include "notation/names.h"

namespace plybase {

// "60.0%". Only exactly 0 and 1 read as 0.0% and 100.0%.
std::string percent(double chance);

// "White wins by 8", "o wins", "a draw". `score` is for `side`.
std::string result_words(const Game& rules, Side side, int score);
// "White wins by 8 in 10 moves", "Draw in 9 moves", "x has won".
std::string verdict(const Game& rules, Side to_move, const Values& values);
// "That counts both players' moves: 3 of them are o's."
std::string whose_moves(const Game& rules, Side to_move, const Values& values);
// "Black to move (X)". The position parser reads this line back.
std::string turn_line(const Game& rules, const State& state);

// Where a column is what one picks, one move is "4 (d6)", and several are "4 4 5".
std::string move_label(const Game& rules, Move move);
std::string moves_label(const Game& rules, const std::vector<Move>& moves);

// Columns of text, each aligned left or right by its letter in `alignment`.
std::string table_text(const std::vector<std::vector<std::string>>& rows,
                       std::string_view alignment);

enum class Ink { bold, faint, red, blue };
// Plain text unless the terminal wants colour.
std::string inked(Ink ink, const std::string& text);
std::string without_ink(std::string_view text);

}  // namespace plybase
