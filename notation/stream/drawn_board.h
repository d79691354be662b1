// Where a board that is drawn over several lines ends in a file.
#pragma once

#include "notation/stream/line_reader.h"

namespace plybase {

// Of the grid or the array that the file has next, or 0 if it has neither. A line on who moves
// that follows a board is that board's.
std::size_t length_of_drawn_board(LineReader& ahead, bool follows_board);

}  // namespace plybase
