// The first half of reading a position: finding the cells, the rows and the side in a text, before
// the game is known. position_parser.h gives the marks their meaning.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "notation/board/marks.h"
#include "notation/dialects/dialect.h"

namespace plybase {

constexpr std::size_t max_position_bytes = 16384;

struct BoardScan {
  std::vector<Letter> cells;
  // The length of the rows, if the text has more than one.
  std::optional<int> width;
  std::optional<Letter> side;
  // The mark that begins where this board cannot tell, if other boards from its source can.
  std::optional<char32_t> usual_first;
  // The mark that must have begun, by the dialect.
  std::optional<char32_t> stated_first;
  Dialect dialect = Dialect::plybase;
  bool is_from_planes = false;
  bool is_array = false;
  // PettingZoo's name for the agent whose planes they are.
  std::string observer;
  bool side_follows_cells = false;
  // What was passed over: a data set's class, and the scores of an OBF line.
  bool had_label = false;
  bool had_scores = false;
};

// Where the text alone cannot tell whether its last mark is a cell or the side, `is_board_size`
// decides by the number of cells. Throws InputError.
BoardScan scan_board(std::string_view text, const std::function<bool(int)>& is_board_size,
                     Dialect dialect = Dialect::plybase);

}  // namespace plybase
