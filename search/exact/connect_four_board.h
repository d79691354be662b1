// Connect Four as the fast search sees it. Each column takes its cells' bits from the bottom up and
// one spare, so that no line wraps, and adding the bottom row to the pieces gives the cells to
// play:
//
//      3  7 11 15        . . . .
//      2  6 10 14        . . . .       o to move:  own      = 0x0110
//      1  5  9 13        . x . .                   occupied = 0x1130
//      0  4  8 12        . o o x                   playable = 0x2241
#pragma once

#include <algorithm>

#include "games/geometry.h"
#include "search/exact/lanes.h"

namespace plybase {

// `Set` is one word, or two for a board that needs more.
template <class Set>
class ConnectFourBoard {
 public:
  using Axes = decltype(each_lane(Set{}));

  explicit ConnectFourBoard(const Geometry& geometry)
      : width_(geometry.width()), height_(geometry.height()), stride_(height_ + 1) {
    for (int column = 0; column < width_; ++column) bottom_ |= Set{1} << column * stride_;
    cells_ = bottom_ * ((Set{1} << height_) - 1);
    for (int row = height_ - 1; row >= 0; row -= 2) upper_rows_ |= bottom_ << row;
    const auto times = [&](Set steps) {
      return Axes{steps, steps * stride_, steps * (stride_ + 1), steps * (stride_ - 1)};
    };
    one_ = times(1);
    two_ = times(2);
    three_ = times(3);
    for (int place = 0; place < width_ * stride_; ++place) column_of_[place] = place / stride_;
  }

  PLYBASE_INLINE static int count_of(Set cells) {
    if constexpr (sizeof cells > sizeof(Bits))
      return count(static_cast<Bits>(cells)) + count(static_cast<Bits>(cells >> 64));
    return count(static_cast<Bits>(cells));
  }
  PLYBASE_INLINE static int place_of(Set cell) { return count_of(cell - 1); }

  int width() const { return width_; }
  PLYBASE_INLINE Set cells() const { return cells_; }
  // The top row, and every second one below it.
  PLYBASE_INLINE Set upper_rows() const { return upper_rows_; }
  PLYBASE_INLINE int column_of(int place) const { return column_of_[place]; }
  // The bit above each column's pieces. With one side's pieces, these tell the whole position.
  PLYBASE_INLINE Set tops(Set occupied) const { return occupied + bottom_; }
  PLYBASE_INLINE Set playable(Set occupied) const { return tops(occupied) & cells_; }

  Set from(const Geometry& geometry, Bits pieces) const {
    Set set = 0;
    for (const int cell : Cells(pieces))
      set |= Set{1} << (geometry.column(cell) * stride_ + height_ - 1 - geometry.row(cell));
    return set;
  }

  PLYBASE_INLINE Set mirrored(Set set) const {
    Set image = 0;
    for (int column = 0; column < width_; ++column, set >>= stride_)
      image = image << stride_ | (set & ((Set{1} << stride_) - 1));
    return image;
  }

  // The cells that would complete a line of these pieces, taken or not.
  PLYBASE_INLINE Set threats(Set pieces) const {
    const Axes all = each_lane(pieces);
    const Axes before = all << one_;
    const Axes after = all >> one_;
    return any_lane((before & all << two_ & (all << three_ | after)) |
                    (after & all >> two_ & (all >> three_ | before))) &
           cells_;
  }

  // By axis, the first cell of each line that lies within the set.
  PLYBASE_INLINE Axes lines_in(Set set) const {
    const Axes pairs = each_lane(set) & each_lane(set) >> one_;
    return pairs & pairs >> two_;
  }

  PLYBASE_INLINE Set cells_of(Axes lines) const {
    lines = lines | lines << one_;
    return any_lane(lines | lines << two_);
  }

  // The cells above the lowest of the set in each column.
  PLYBASE_INLINE Set above(Set set) const {
    const Set stops = set | bottom_ << height_;
    return cells_ & ~(stops ^ (stops - bottom_));
  }

  // The mover's pieces that matter: those in a line that is still open to the mover, and those that
  // keep a line from the opponent. The others could be the opponent's, and nothing would change.
  PLYBASE_INLINE Set live_pieces(Set own, Axes own_lines, Axes other_lines) const {
    const Set needed = own & cells_of(own_lines);
    return needed | (own & cells_of(lines_in(cells_ ^ needed) ^ other_lines));
  }

  // How far the opponent gets by only answering, as in Allis's rules Claimeven and Baseinverse. The
  // empty cells are paired, one above the other, with the upper one in `answers`. Whenever the
  // mover takes a lower cell the opponent takes the upper. Playable cells that are left over pair
  // up with each other, and all count as the mover's. Their number must be even.
  //
  // Returns 1 if the mover may still win, 0 if it cannot, and -1 - n if it loses with at least n
  // cells left empty.
  PLYBASE_INLINE int best_against_answers(Set own, Set occupied, Set other_threats,
                                          Set answers) const {
    const Set claimed = answers & ~occupied & ~playable(occupied);
    const Set never_reached = above(claimed & other_threats);
    const Set theirs = (occupied ^ own) | claimed;
    const Axes own_lines = lines_in(cells_ & ~theirs & ~never_reached);
    const Axes their_lines = lines_in(theirs);
    // A line of the mover's comes too late if the opponent has a row under it, in the same columns.
    const Set over_row = above(their_lines[1]);
    if ((own_lines[0] | ((own_lines[1] | own_lines[2]) & ~over_row) |
         (own_lines[3] & ~(over_row & over_row << 3))) != 0)
      return 1;
    if (any_lane(their_lines) == 0) return 0;
    // The game ends at the first threat, so each other one stays empty, as does the cell under it.
    const int threats = count_of(claimed & other_threats & ~never_reached);
    int left = count_of(never_reached) + 2 * std::max(threats - 1, 0);
    // Or it ends with a line in the lower rows, and the cells above that line's last stay empty.
    for (int rows_above = left / 2 * 2 + 2; rows_above < height_ - 1; rows_above += 2) {
      const Set lower_rows = bottom_ * ((Set{1} << (height_ - rows_above)) - 1);
      if (any_lane(lines_in((occupied ^ own) | (claimed & lower_rows))) == 0) break;
      left = rows_above;
    }
    return -1 - left;
  }

  PLYBASE_INLINE Set column_at(Set cell) const {
    return ((Set{1} << height_) - 1) << column_of(place_of(cell)) * stride_;
  }

 private:
  int width_;
  int height_;
  int stride_;
  Set bottom_ = 0;
  Set cells_ = 0;
  Set upper_rows_ = 0;
  // Steps up, to the right, and along the rising and the falling diagonal.
  Axes one_;
  Axes two_;
  Axes three_;
  std::array<std::uint8_t, 128> column_of_{};
};

}  // namespace plybase
