// Othello as the fast search sees it: the cells of games/position.h, with the four axes side by
// side.
#pragma once

#include <algorithm>

#include "games/geometry.h"
#include "search/exact/lanes.h"

namespace plybase {

class OthelloBoard {
 public:
  explicit OthelloBoard(const Geometry& geometry)
      : cells_(geometry.all()), longest_side_(std::max(geometry.width(), geometry.height())) {
    constexpr std::array<std::pair<int, int>, 4> steps = {{{1, 0}, {0, 1}, {-1, 1}, {1, 1}}};
    for (int axis = 0; axis < 4; ++axis) {
      const auto [dx, dy] = steps[axis];
      one_[axis] = geometry.cell(dx, dy);
      // A step of more than a word leaves the board, and any shorter one does no harm in its place.
      two_[axis] = 2 * one_[axis] < 64 ? 2 * one_[axis] : one_[axis];
      four_[axis] = 4 * one_[axis] < 64 ? 4 * one_[axis] : one_[axis];
      for (int cell = 0; cell < geometry.cells(); ++cell) {
        const auto ray = [&](int way) {
          Bits cells = 0;
          for (int x = geometry.column(cell) + way * steps[axis].first,
                   y = geometry.row(cell) + way * steps[axis].second;
               geometry.contains(x, y);
               x += way * steps[axis].first, y += way * steps[axis].second) {
            cells |= bit(geometry.cell(x, y));
          }
          return cells;
        };
        rays_[cell].up[axis] = ray(1);
        rays_[cell].down[axis] = ray(-1);
        for (int power = 0; power < 3; ++power) {
          if (count(ray(1)) >= 1 << power) room_[power].up[axis] |= bit(cell);
          if (count(ray(-1)) >= 1 << power) room_[power].down[axis] |= bit(cell);
        }
      }
    }
    inner_ = room_[0].up & room_[0].down;
    corners_ = cells_ & ~any_lane(inner_);
    std::array<Bits, 4> quarters{};
    const auto quarter_of = [&](int cell) {
      return (2 * geometry.column(cell) >= geometry.width() ? 1 : 0) +
             (2 * geometry.row(cell) >= geometry.height() ? 2 : 0);
    };
    for (int cell = 0; cell < geometry.cells(); ++cell) quarters[quarter_of(cell)] |= bit(cell);
    for (int cell = 0; cell < geometry.cells(); ++cell) {
      quarter_[cell] = quarters[quarter_of(cell)];
      around_[cell] = geometry.around(bit(cell));
    }
  }

  PLYBASE_INLINE Bits cells() const { return cells_; }
  PLYBASE_INLINE Bits corners() const { return corners_; }
  PLYBASE_INLINE Bits around(int cell) const { return around_[cell]; }
  PLYBASE_INLINE Bits quarter(int cell) const { return quarter_[cell]; }

  // The cells of the quarters that have an odd number of empty cells. Moving there first tends to
  // get the last move there.
  PLYBASE_INLINE Bits odd_quarters(Bits empty) const {
    Bits odd = 0;
    for (const int cell : Cells(empty)) odd ^= quarter_[cell];
    return odd;
  }

  PLYBASE_INLINE Bits placements(Bits own, Bits other) const {
    const Lanes flippable = each_lane(other) & inner_;
    Lanes up = flippable & each_lane(own) << one_;
    Lanes down = flippable & each_lane(own) >> one_;
    up |= flippable & up << one_;
    down |= flippable & down >> one_;
    const Lanes pairs_up = flippable & flippable << one_;
    const Lanes pairs_down = pairs_up >> one_;
    int run = 2;
    do {
      up |= pairs_up & up << two_;
      down |= pairs_down & down >> two_;
      run += 2;
    } while (run < longest_side_ - 2);
    return any_lane(up << one_ | down >> one_) & ~(own | other);
  }

  // On each ray, the nearest cell that is not the opponent's must be the mover's.
  PLYBASE_INLINE Bits flips(Bits own, Bits other, int cell) const {
    const BothWays& rays = rays_[cell];
    const Lanes stops_up = rays.up & ~each_lane(other);
    const Lanes below_anchor = (stops_up & -stops_up & each_lane(own)) - 1;
    const Lanes up = rays.up & (below_anchor + (below_anchor >> 63));

    Lanes past_stop = rays.down & ~each_lane(other);
    past_stop |= past_stop >> one_;
    past_stop |= past_stop >> two_;
    past_stop |= past_stop >> four_;
    for (int reach = 8; reach < longest_side_; reach += 4) past_stop |= past_stop >> four_;
    const Lanes anchor = past_stop & ~(past_stop >> one_) & each_lane(own);
    return any_lane(up | (rays.down & -(anchor + anchor)));
  }

  PLYBASE_INLINE Position place(Position position, int cell) const {
    const Bits flipped = flips(position.mover, position.opponent, cell);
    return {position.opponent ^ flipped, position.mover | flipped | bit(cell)};
  }

  // The empty cells beside the discs.
  PLYBASE_INLINE Bits frontier(Bits discs, Bits empty) const {
    const Lanes inner = each_lane(discs) & inner_;
    return any_lane(inner << one_ | inner >> one_) & empty;
  }

  // Some of the discs that can never be flipped, or none if there are fewer than `least`. On each
  // axis, such a disc's line is full, or it has only such discs from there to an edge. So no move
  // can be the first to flip one of them. It takes all discs for stable, and drops those that are
  // not.
  PLYBASE_INLINE Bits stable(Bits discs, Bits empty, int least) const {
    const BothWays of_empty = shadows(empty);
    const Lanes open = of_empty.up | of_empty.down;
    for (;;) {
      const BothWays of_rest = shadows(~discs);
      const Bits exposed = discs & any_lane(of_rest.up & of_rest.down & open);
      discs ^= exposed;
      if (count(discs) < least) return 0;
      if (exposed == 0) return discs;
    }
  }

 private:
  // Cells by axis, towards higher and towards lower numbers.
  struct BothWays {
    Lanes up;
    Lanes down;
  };

  // The cells and all that lie beyond them.
  PLYBASE_INLINE BothWays shadows(Bits cells) const {
    BothWays cast{each_lane(cells), each_lane(cells)};
    lengthen(cast, 0, one_);
    lengthen(cast, 1, two_);
    lengthen(cast, 2, four_);
    for (int reach = 8; reach < longest_side_; reach += 4) lengthen(cast, 2, four_);
    return cast;
  }
  PLYBASE_INLINE void lengthen(BothWays& cast, int power, Lanes steps) const {
    cast.up |= (cast.up & room_[power].up) << steps;
    cast.down |= (cast.down & room_[power].down) >> steps;
  }

  Lanes one_{};
  Lanes two_{};
  Lanes four_{};
  // The cells that have one, two and four more beyond them.
  std::array<BothWays, 3> room_{};
  // By axis, the cells that have a neighbour on both sides.
  Lanes inner_{};
  Bits cells_;
  Bits corners_ = 0;
  int longest_side_;
  // The cells in line with each cell.
  std::array<BothWays, max_cells> rays_{};
  std::array<Bits, max_cells> quarter_{};
  std::array<Bits, max_cells> around_{};
};

}  // namespace plybase
