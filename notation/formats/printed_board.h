// Boards as other programs print them: with labels on both sides, remarks beside the rows, a line
// above on who moves, or padding around the cells.
#pragma once

#include <string>
#include <string_view>

namespace plybase {

// The rows and the side alone. Any other text comes back as it is.
std::string without_print_decoration(std::string_view text);

// For a reader of lines: whether such a board begins with this line, and whether these lines are
// all of one.
bool begins_printed_board(std::string_view line);
bool is_whole_printed_board(std::string_view lines);

}  // namespace plybase
