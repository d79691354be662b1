// The first half of reading a position: finding the cells, the rows and the side in a text, before
// the game is known. position_parser.h gives the marks their meaning.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "notation/board/marks.h"

namespace plybase {

constexpr std::size_t max_position_bytes = 16384;

struct BoardScan {
  std::vector<Letter> cells;
  // The length of the rows, if the text has more than one.
  std::optional<int> width;
  std::optional<Letter> side;
  // If it is given a second time, perhaps in other words.
  std::optional<Letter> side_again;
  // The mark that must have begun, by the dialect.
  std::optional<char32_t> stated_first;
  // The dialect has made one board of an observation's planes.
  bool is_from_planes = false;
  // The board is from the mover's view, and its side was made up.
  bool is_for_either_side = false;
  // The length of the first row that differs from the others, after theirs.
  std::optional<std::pair<std::size_t, std::size_t>> uneven_rows;
  bool side_follows_cells = false;
  // What was passed over: a data set's class, and the scores of an OBF line.
  bool had_label = false;
  bool had_scores = false;

  // Of the first 64 cells, those that are written as blocked.
  std::uint64_t blocked() const;
};

// Where the text alone cannot tell whether its last mark is a cell or the side, `is_board_size`
// decides by the number of cells. Throws InputError.
BoardScan scan_board(std::string_view text, const std::function<bool(int)>& is_board_size);

// Whether it has only x, o and blanks, of which each may be an empty cell.
bool may_have_blanks_for_cells(std::string_view text);

// Whether it is what a spreadsheet saves for one, such as #N/A.
bool is_failed_formula(std::string_view cell);

}  // namespace plybase
