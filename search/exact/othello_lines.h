// Othello's flips from tables, for boards whose lines have up to eight cells. Each of a cell's four
// lines is gathered into a byte, by one instruction or else by a multiplication. That gives the
// answer in half the time that othello_board.h takes, which counts near the end, where each next
// branch waits for it.
#pragma once

#include <utility>

#include "games/geometry.h"
#include "search/exact/lanes.h"

namespace plybase {

// Whether the processor has the instruction, and the board suits it. Known at compile time, that
// spares each move three branches.
inline bool has_usual_lines(const Geometry& board) {
  return has_fast_bit_gathering() && std::max(board.width(), board.height()) <= 8;
}

template <bool IsFast, bool HasUsualLines>
class OthelloLines {
 public:
  // In a board that is higher than wide, the products of a column's cells would overlap.
  explicit OthelloLines(const Geometry& board)
      : suits_(board.width() <= longest &&
               board.height() <= (HasUsualLines ? longest : board.width())) {
    if (!suits_) return;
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
        add_line(cell, axis, cells, board.cell(steps[axis].first, steps[axis].second));
      }
    }
  }
  OthelloLines(const OthelloLines&) = delete;
  OthelloLines& operator=(const OthelloLines&) = delete;
  ~OthelloLines() = default;

  // The fast target's wide vectors beat the multiplications, except for the last cell.
  PLYBASE_INLINE bool has_quick_flips() const { return HasUsualLines || (!IsFast && suits_); }
  PLYBASE_INLINE bool has_last_flips() const { return HasUsualLines || suits_; }

  PLYBASE_INLINE Bits flips(Bits own, Bits other, int cell) const {
    Bits all = 0;
#pragma GCC unroll 4
    for (const Line& line : lines_[cell]) {
      const Bits anchors = line.table->stops[gather(line, other)] & gather(line, own);
      const Bits between = line.table->between[anchors];
      all |= HasUsualLines ? scatter_bits(between, line.cells)
                           : between * line.scattering & line.cells;
    }
    return all;
  }

  // How many discs the mover would flip where `cell` is the only empty one, and the opponent.
  PLYBASE_INLINE std::pair<int, int> last_flips(Bits own, int cell) const {
    int both = 0;
#pragma GCC unroll 4
    for (const Line& line : lines_[cell]) both += line.last_flips[gather(line, own)];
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
    // By the mover's discs in a full line: its flips, and in the high byte the opponent's.
    const std::uint16_t* last_flips;
    // The first factor brings the cells to the top of a word, and the second takes the inner ones
    // back.
    Bits gathering;
    Bits scattering;
    std::uint64_t shift;
  };

  PLYBASE_INLINE static Bits gather(const Line& line, Bits discs) {
    return HasUsualLines ? gather_bits(discs, line.cells)
                         : (discs & line.cells) * line.gathering >> line.shift;
  }

  void add_line(int cell, int axis, Bits cells, int stride) {
    const int length = count(cells);
    // The products of the longest rising diagonal keep apart only in reverse order.
    const bool is_reversed = !HasUsualLines && stride > 1 && length > stride;
    const auto place_of = [&](int number) { return is_reversed ? length - 1 - number : number; };
    const int place = place_of(count(cells & low_bits(cell)));
    Line& line = lines_[cell][axis];
    line = {cells, &tables_[place], tabulate_last(place, length), 0, 0, 64U - length};
    for (int number = 0; const int member : Cells(cells)) {
      line.gathering |= bit(64 - length + place_of(number) - member);
      line.scattering |= bit(member - number++);
    }
    if (!is_reversed) return;
    line.table = &(reversed_tables_[place] = tables_[place]);
    for (std::uint8_t& between : reversed_tables_[place].between) {
      Bits forwards = 0;
      for (const int at : Cells(between & low_bits(length))) forwards |= bit(place_of(at));
      between = forwards;
    }
  }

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

  bool suits_;
  alignas(64) std::array<std::array<Line, 4>, max_cells> lines_{};
  std::array<Table, longest> tables_{};
  std::array<Table, longest> reversed_tables_{};
  // By place. Those of a line of n cells begin at 2^n.
  std::array<std::array<std::uint16_t, 2 << longest>, longest> last_flips_{};
};

}  // namespace plybase
