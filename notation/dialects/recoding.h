// What the dialects' files share: other marks, another order of cells, and observation planes.
#pragma once

#include "notation/board/board_scan.h"
#include "notation/dialects/dialect.h"
#include "notation/located.h"

namespace plybase {

// Throws InputError for a cell that is not among `from`. `marks` says what the dialect has.
void recode(BoardScan& scan, std::string_view from, std::string_view to, std::string_view marks);
void recode_side(BoardScan& scan, std::string_view from, std::string_view to);
// 1 is the mover, and -1 the other player.
void recode_from_movers_view(const Rules& rules, BoardScan& scan);
// 1 is the player who looks at the board, and -1 the other. `if_either` says whether that is the
// second player, where the board cannot tell.
void recode_from_observers_view(const Rules& rules, BoardScan& scan, bool if_either);
void take_as_planes(BoardScan& scan, std::string cells);

template <class Source>
void rearrange(BoardScan& scan, Source source_of) {
  const std::string given = scan.cells;
  for (int cell = 0; cell < std::ssize(given); ++cell) scan.cells[cell] = given[source_of(cell)];
}

inline bool board_has(const Record& record, std::string_view any_of) {
  return has_any(record[Record::board], any_of);
}

// Those that have a file of their own.
Dialect openspiel_dialect(bool is_egocentric);
Dialect kaggle_dialect();
// A replay of Kaggle's Game Arena says what it is, and so needs no dialect.
void read_game_arena(const TextTree& object, Record& record);

}  // namespace plybase
