// The first half of reading a position: finding the cells, the rows and the side in a text, before
// the game is known. position_parser.h gives the marks their meaning.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "games/notation/text.h"

namespace plybase {

// The `folded` character of a cell is one of these, or whatever else was typed.
namespace mark {
constexpr char32_t empty = '.';
constexpr char32_t minus_one = 'M';
constexpr char32_t circle = U'○';
constexpr char32_t cross = U'×';
constexpr char32_t disc = U'●';
// Sides named by a word, which hold for any alphabet.
constexpr char32_t first = 'F';
constexpr char32_t second = 'S';
}  // namespace mark

constexpr std::size_t max_position_bytes = 16384;

struct BoardScan {
  std::vector<Letter> cells;
  // The length of the rows, if the text has more than one.
  std::optional<int> width;
  std::optional<Letter> side;
  // The mark that begins where this board cannot tell, if other boards from its source can.
  std::optional<char32_t> usual_first;
};

// Where the text alone cannot tell whether its last mark is a cell or the side, `is_board_size`
// decides by the number of cells. Throws InputError.
BoardScan scan_board(std::string_view text, const std::function<bool(int)>& is_board_size);

// A side on its own: "2", "x", "White". Throws InputError.
Letter scan_side(std::string_view text);

}  // namespace plybase
