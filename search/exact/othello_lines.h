// Othello's flips from tables, for boards whose lines have up to eight cells. Each of a cell's four
// lines is gathered into a byte by one instruction, which gives the answer in half the time that
// othello_board.h takes. That counts near the end, where each next branch waits for it.
#pragma once

#include <utility>

#include "games/geometry.h"
#include "search/exact/lanes.h"

namespace plybase {

class OthelloLines {
 public:
  static bool suits(const Geometry& board) {
    return board.width() <= longest && board.height() <= longest && has_fast_bit_gathering();
  }

  explicit OthelloLines(const Geometry& board) {
    if (!suits(board)) return;
    for (int place = 0; place < longest; ++place) tabulate(place);
    constexpr std::array<std::pair<int, int>, 4> steps = {{{1, 0}, {0, 1}, {-1, 1}, {1, 1}}};
    for (int cell = 0; cell < board.cells(); ++cell) {
      for (int axis = 0; axis < 4; ++axis) {
        Bits cells = 0;
        for (int away = -longest; away <= longest; ++away) {
          const int x = board.column(cell) + away * steps[axis].first;
          const int y = board.row(cell) + away * steps[axis].second;
          if (board.contains(x, y)) cells |= bit(board.cell(x, y));
        }
        const int place = count(cells & low_bits(cell));
        lines_[cell][axis] = {cells, &tables_[place]};
        last_lines_[cell][axis] = {cells, tabulate_last(place, count(cells))};
      }
    }
  }
  OthelloLines(const OthelloLines&) = delete;
  OthelloLines& operator=(const OthelloLines&) = delete;
  ~OthelloLines() = default;

  PLYBASE_INLINE Bits flips(Bits own, Bits other, int cell) const {
    Bits all = 0;
#pragma GCC unroll 4
    for (const auto [cells, table] : lines_[cell]) {
      const Bits anchors = table->stops[gather_bits(other, cells)] & gather_bits(own, cells);
      all |= scatter_bits(table->between[anchors], cells);
    }
    return all;
  }

  // How many discs the mover would flip where `cell` is the only empty one, and the opponent.
  PLYBASE_INLINE std::pair<int, int> last_flips(Bits own, int cell) const {
    int both = 0;
#pragma GCC unroll 4
    for (const auto [cells, flips] : last_lines_[cell]) both += flips[gather_bits(own, cells)];
    return {both & 255, both >> 8};
  }

 private:
  static constexpr int longest = 8;

  // For one place in a line.
  struct Table {
    // By the opponent's discs: the first other cell on each side.
    std::array<std::uint8_t, 256> stops;
    // By the mover's discs: the cells up to the nearest on each side.
    std::array<std::uint8_t, 256> between;
  };
  struct Line {
    Bits cells;
    const Table* table;
  };
  struct FullLine {
    Bits cells;
    // By the mover's discs: its flips, and in the high byte the opponent's.
    const std::uint16_t* flips;
  };

  void tabulate(int place) {
    Table& table = tables_[place];
    for (Bits discs = 0; discs < 256; ++discs) {
      for (const int way : {-1, 1}) {
        const auto first_among = [&](Bits cells) {
          int at = place + way;
          while (at >= 0 && at < longest && !has(cells, at)) at += way;
          return at >= 0 && at < longest ? at : place;
        };
        if (first_among(~discs) != place) table.stops[discs] |= bit(first_among(~discs));
        for (int at = first_among(discs) - way; (at - place) * way > 0; at -= way)
          table.between[discs] |= bit(at);
      }
    }
  }

  const std::uint16_t* tabulate_last(int place, int length) {
    std::uint16_t* flips = &last_flips_[place][bit(length)];
    const auto& between = tables_[place].between;
    for (Bits own = 0; own < bit(length); ++own)
      flips[own] = count(between[own]) | count(between[own ^ low_bits(length)]) << 8;
    return flips;
  }

  alignas(64) std::array<std::array<Line, 4>, max_cells> lines_{};
  std::array<std::array<FullLine, 4>, max_cells> last_lines_{};
  std::array<Table, longest> tables_{};
  // By place. Those of a line of n cells begin at 2^n.
  std::array<std::array<std::uint16_t, 2 << longest>, longest> last_flips_{};
};

}  // namespace plybase
