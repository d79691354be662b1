// A rectangular board and its symmetries.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "games/position.h"

namespace plybase {

// Columns are named by one letter.
constexpr int max_side_length = 26;

// One rotation or reflection, applied a byte at a time from tables.
class Symmetry {
 public:
  explicit Symmetry(std::vector<int> image_of_cell);

  Move image(Move move) const { return move == pass_move ? move : image_of_cell_[move]; }
  Move preimage(Move move) const;
  Position apply(Position position) const {
    return {apply(position.mover), apply(position.opponent)};
  }
  Bits apply(Bits cells) const {
    Bits result = 0;
    for (const auto& table : image_of_byte_) {
      result |= table[cells & 255];
      cells >>= 8;
    }
    return result;
  }

 private:
  std::vector<int> image_of_cell_;
  std::vector<std::array<Bits, 256>> image_of_byte_;
};

// The position that stands for a class, and the symmetry that led to it.
struct Canonical {
  Position position;
  const Symmetry* symmetry;
};

class Geometry {
 public:
  enum class Symmetries { all, left_right_only };
  // Of the symmetries, those remain that keep the blocked cells and the set of `lines`, which is
  // sorted.
  Geometry(int width, int height, Symmetries which, Bits blocked = 0,
           const std::vector<Bits>& lines = {});

  int width() const { return width_; }
  int height() const { return height_; }
  int cells() const { return width_ * height_; }
  Bits all() const { return low_bits(cells()); }
  int cell(int column, int row) const { return row * width_ + column; }
  int column(int cell) const { return cell % width_; }
  int row(int cell) const { return cell / width_; }
  bool contains(int column, int row) const {
    return column >= 0 && column < width_ && row >= 0 && row < height_;
  }
  // The cells that nobody may take. They do not count as empty.
  Bits blocked() const { return blocked_; }
  int most_pieces() const { return most_pieces_; }
  Bits empty_cells(Position position) const { return all() & ~blocked_ & ~position.occupied(); }
  int empties(Position position) const { return most_pieces_ - position.pieces(); }
  // The cells that touch one of `cells`, diagonally too, and are not among them.
  Bits around(Bits cells) const;

  // The identity comes first.
  const std::vector<Symmetry>& symmetries() const { return symmetries_; }
  // The image with the least occupied cells, read as a number, and among those the least mover.
  Canonical canonical(Position position) const;
  // The number of distinct images.
  int orientations(Position position) const;

 private:
  int width_;
  int height_;
  Bits blocked_;
  int most_pieces_;
  Bits first_column_ = 0;
  std::vector<Symmetry> symmetries_;
};

// "a1" is the top left.
std::string cell_name(int column, int row);
std::vector<std::string> cell_names(const Geometry& board, Bits cells);

}  // namespace plybase
