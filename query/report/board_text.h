// Boards for the terminal. The position parser reads them back.
#pragma once

#include <string>
#include <vector>

#include "query/report/value_grid.h"

namespace plybase {

// One string a row, one character a cell. A game without cells has the lines of its text.
std::vector<std::string> board_rows(const Game& rules, const State& state);
// Tic-tac-toe has bars between its cells, and larger boards have coordinates.
std::string bare_board_text(const Game& rules, const State& state);
// The same, and where a column is what one picks, the columns' numbers below.
std::string board_text(const Game& rules, const State& state);
// Every cell has a figure, which is 0 where there is no move. Without cells, these two list the
// moves.
std::string grid_text(const Game& rules, const State& state, const ValueGrid& grid);
// The board itself, with the values on its legal cells.
std::string hint_grid_text(const Game& rules, const State& state, const ValueGrid& grid);

}  // namespace plybase
