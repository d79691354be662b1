// What the dialects' files share: other marks, another order of cells, and observation planes.
#pragma once

#include "notation/board/board_scan.h"
#include "notation/dialects/dialect.h"
#include "notation/located.h"
#include "notation/record.h"

namespace plybase {

constexpr std::string_view list_punctuation = " \t\r\n,[]()";

// Throws InputError for a cell that is not among `from`. `marks` says what the dialect has.
void recode(BoardScan& scan, std::u32string_view from, std::u32string_view to,
            std::string_view marks);
void recode_side(BoardScan& scan, std::u32string_view from, std::u32string_view to);
// 1 is the mover, and -1 the other player.
void recode_from_movers_view(const Rules& rules, BoardScan& scan);
// 1 is the player who looks at the board, and -1 the other. `if_either` says whether that is the
// second player, where the board cannot tell.
void recode_from_observers_view(const Rules& rules, BoardScan& scan, bool if_either);

template <class Source>
void rearrange(BoardScan& scan, Source source_of) {
  const std::vector<Letter> given = scan.cells;
  for (int cell = 0; cell < std::ssize(given); ++cell) scan.cells[cell] = given[source_of(cell)];
}

// The numbers of an array as '0' and '1', and '?' for any other.
std::string bits_of_array(std::string_view text);
// What follows an array, such as the side.
std::string_view text_after_array(std::string_view text);
// For planes of the shape (height, width, 2): 1 for the observer's piece, and -1 for the other's.
std::optional<std::string> board_of_pairs(std::string_view text);

inline bool board_has(const Record& record, std::string_view any_of) {
  return record[Record::board].find_first_of(any_of) != std::string::npos;
}
inline bool has_minus_one(const Record& record) {
  return record[Record::board].find("-1") != std::string::npos;
}

}  // namespace plybase
