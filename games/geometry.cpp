#include "games/geometry.h"

#include <algorithm>
#include <utility>

namespace plybase {

Symmetry::Symmetry(std::vector<int> image_of_cell)
    : image_of_cell_(std::move(image_of_cell)), image_of_byte_((image_of_cell_.size() + 7) / 8) {
  for (std::size_t cell = 0; cell < image_of_cell_.size(); ++cell) {
    auto& table = image_of_byte_[cell / 8];
    const unsigned top = 1U << (cell % 8);
    for (unsigned rest = 0; rest < top; ++rest) {
      table[top | rest] = table[rest] | bit(image_of_cell_[cell]);
    }
  }
}

Move Symmetry::preimage(Move move) const {
  if (move == pass_move) return move;
  const auto found = std::find(image_of_cell_.begin(), image_of_cell_.end(), move);
  return static_cast<Move>(found - image_of_cell_.begin());
}

Geometry::Geometry(int width, int height, Symmetries which, Bits blocked,
                   const std::vector<Bits>& lines)
    : width_(width),
      height_(height),
      blocked_(blocked),
      most_pieces_(width * height - count(blocked)) {
  constexpr int mirror = 1;
  constexpr int flip = 2;
  constexpr int transpose = 4;
  int combinations = width == height ? 8 : 4;
  if (which == Symmetries::left_right_only) combinations = 2;
  for (int steps = 0; steps < combinations; ++steps) {
    std::vector<int> images(cells());
    for (int from = 0; from < cells(); ++from) {
      int x = (steps & mirror) != 0 ? width - 1 - column(from) : column(from);
      int y = (steps & flip) != 0 ? height - 1 - row(from) : row(from);
      if ((steps & transpose) != 0) std::swap(x, y);
      images[from] = cell(x, y);
    }
    Symmetry symmetry(std::move(images));
    const auto is_kept = [&](Bits line) {
      return std::ranges::binary_search(lines, symmetry.apply(line));
    };
    if (symmetry.apply(blocked) == blocked && std::ranges::all_of(lines, is_kept))
      symmetries_.push_back(std::move(symmetry));
  }
  for (int y = 0; y < height; ++y) first_column_ |= bit(cell(0, y));
}

Bits Geometry::around(Bits cells) const {
  const Bits last_column = first_column_ << (width_ - 1);
  const Bits wide = cells | (cells & ~last_column) << 1 | (cells & ~first_column_) >> 1;
  return (wide | wide << width_ | wide >> width_) & all() & ~cells;
}

Canonical Geometry::canonical(Position position) const {
  const Bits occupied = position.occupied();
  Bits least_occupied = occupied;
  Bits least_mover = position.mover;
  const Symmetry* used = symmetries_.data();
  for (std::size_t i = 1; i < symmetries_.size(); ++i) {
    const Bits image = symmetries_[i].apply(occupied);
    if (image > least_occupied) continue;
    const Bits mover = symmetries_[i].apply(position.mover);
    if (image == least_occupied && mover >= least_mover) continue;
    least_occupied = image;
    least_mover = mover;
    used = &symmetries_[i];
  }
  return {{least_mover, least_occupied ^ least_mover}, used};
}

int Geometry::orientations(Position position) const {
  const auto unchanged = std::ranges::count_if(
      symmetries_, [&](const Symmetry& symmetry) { return symmetry.apply(position) == position; });
  return static_cast<int>(std::ssize(symmetries_) / unchanged);
}

std::string cell_name(int column, int row) {
  return static_cast<char>('a' + column) + std::to_string(row + 1);
}

std::vector<std::string> cell_names(const Geometry& board, Bits cells) {
  std::vector<std::string> names;
  for (const int cell : Cells(cells))
    names.push_back(cell_name(board.column(cell), board.row(cell)));
  return names;
}

}  // namespace plybase
