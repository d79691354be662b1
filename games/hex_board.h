// The neighbours on a Hex board. Each row stands half a cell further right than the one above:
//
//     a1 b1 c1          b2 touches b1, c1, a2, c2, a3 and b3.
//      a2 b2 c2
//       a3 b3 c3
#pragma once

#include "games/position.h"

namespace plybase {

class HexBoard {
 public:
  HexBoard(int width, int height) : width_(width), cells_(width * height), all_(low_bits(cells_)) {
    for (int row = 0; row < height; ++row) left_ |= bit(row * width);
    right_ = left_ << (width - 1);
  }

  int cells() const { return cells_; }
  Bits all() const { return all_; }
  // The cells at the two edges that the side must join.
  Bits near_edge(Side side) const { return side == Side::first ? low_bits(width_) : left_; }
  Bits far_edge(Side side) const {
    return side == Side::first ? low_bits(width_) << (cells_ - width_) : right_;
  }

  // The cells, and those that touch them.
  Bits grown(Bits cells) const {
    const Bits east = (cells & ~right_) << 1 | cells;
    const Bits west = (cells & ~left_) >> 1 | cells;
    return (east | west | east >> width_ | west << width_) & all_;
  }
  // Those of the stones that are joined to the seeds.
  Bits flooded(Bits seeds, Bits stones) const {
    Bits reached = seeds & stones;
    for (Bits before = 0; reached != before;) {
      before = reached;
      reached = grown(reached) & stones;
    }
    return reached;
  }
  bool connects(Side side, Bits stones) const {
    return (flooded(near_edge(side), stones) & far_edge(side)) != 0;
  }

  // By half a turn, which is the board's one symmetry.
  Bits turned(Bits cells) const {
    cells = __builtin_bswap64(cells);
    cells = (cells >> 4 & 0x0F0F0F0F0F0F0F0FU) | (cells & 0x0F0F0F0F0F0F0F0FU) << 4;
    cells = (cells >> 2 & 0x3333333333333333U) | (cells & 0x3333333333333333U) << 2;
    cells = (cells >> 1 & 0x5555555555555555U) | (cells & 0x5555555555555555U) << 1;
    return cells >> (max_cells - cells_);
  }

 private:
  int width_;
  int cells_;
  Bits all_;
  Bits left_ = 0;
  Bits right_;
};

}  // namespace plybase
