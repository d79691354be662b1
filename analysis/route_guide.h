// Which earlier positions a search for the start should try first.
#pragma once

#include <algorithm>
#include <array>

#include "games/rules.h"

namespace plybase {

// Games grow from the floor up, or from the middle outwards. Where discs are turned, most earlier
// positions are dead ends; the weights were fitted to the way back from random games of 8×8
// Othello.
class RouteGuide {
 public:
  // What follows from the occupied cells alone.
  struct Shape {
    int merit = 0;
    // The discs that lie between two others, and so may have been turned.
    Bits enclosed = 0;
  };

  explicit RouteGuide(const Rules& rules) : rules_(rules) {
    const Geometry& board = rules.geometry();
    for (Axis* axis = axes_.data();
         const auto& [dx, dy] : {std::pair(1, 0), {0, 1}, {1, 1}, {-1, 1}}) {
      for (int cell = 0; cell < board.cells(); ++cell) {
        if (board.contains(board.column(cell) + dx, board.row(cell) + dy))
          axis->has_next |= bit(cell);
      }
      axis++->step = board.cell(dx, dy);
    }
    for (int cell = 0; cell < board.cells(); ++cell) {
      const int across = 2 * board.column(cell) + 1 - board.width();
      const int down = 2 * board.row(cell) + 1 - board.height();
      lateness_[cell] = rules.pieces_fall() ? -down : across * across + down * down;
    }
  }

  // Each disc was put beside two in a row.
  bool can_grow(Bits occupied) const {
    if (!rules_.has_captures()) return true;
    for (const Symmetry& symmetry : rules_.geometry().symmetries()) {
      Bits grown = symmetry.apply(rules_.start().occupied());
      for (Bits before = 0; grown != before && (grown & ~occupied) == 0;) {
        before = grown;
        for (const Axis& axis : axes_) grown |= axis.beside_pairs(before) & occupied;
      }
      if (grown == occupied) return true;
    }
    return false;
  }

  Shape shape_of(Bits occupied) const {
    Shape shape;
    for (const int cell : Cells(occupied)) shape.merit -= lateness_[cell];
    if (!rules_.has_captures()) return shape;
    for (const Axis& axis : axes_) {
      shape.merit += 16 * count(occupied & axis.after(occupied));
      shape.enclosed |= axis.inside(occupied);
    }
    shape.merit += 74 * count(shape.enclosed);
    return shape;
  }

  int merit_of(Position position, const Shape& shape) const {
    if (!rules_.has_captures()) return shape.merit;
    int own_triples = 0;
    int other_triples = 0;
    Bits may_be_last = 0;
    for (const Axis& axis : axes_) {
      own_triples += count(axis.inside(position.mover));
      other_triples += count(axis.inside(position.opponent));
      may_be_last |= (axis.beside_pairs(position.mover) & position.mover) |
                     (axis.beside_pairs(position.opponent) & position.opponent);
    }
    return shape.merit + 14 * (own_triples + other_triples) +
           17 * std::min(own_triples, other_triples) + 51 * count(may_be_last & ~shape.enclosed);
  }

 private:
  struct Axis {
    int step = 0;
    Bits has_next = 0;

    Bits after(Bits cells) const { return (cells & has_next) << step; }
    Bits before(Bits cells) const { return cells >> step & has_next; }
    Bits inside(Bits cells) const { return cells & after(cells) & before(cells); }
    Bits beside_pairs(Bits cells) const {
      return after(cells & after(cells)) | before(cells & before(cells));
    }
  };

  const Rules& rules_;
  std::array<Axis, 4> axes_;
  std::array<int, max_cells> lateness_{};
};

}  // namespace plybase
