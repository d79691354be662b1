#include "builder/cpu/slice_moves.h"

namespace plybase {

Word slice_of(const Geometry& board, Bits occupied) {
  Bits least = occupied;
  for (const Symmetry& symmetry : board.symmetries()) {
    least = std::min(least, symmetry.apply(occupied));
  }
  return static_cast<Word>(least);
}

BitShuffle unsqueeze(Word slice) {
  BitShuffle shuffle;
  int place = 0;
  for (const int cell : Cells(slice)) shuffle.add(place++, cell);
  return shuffle;
}

void shuffles_to_key(const Geometry& board, Bits occupied, Word slice,
                     std::vector<BitShuffle>& out) {
  std::array<int, 32> place_in_key{};
  int place = 0;
  for (const int cell : Cells(slice)) place_in_key[cell] = place++;
  out.clear();
  for (const Symmetry& symmetry : board.symmetries()) {
    if (symmetry.apply(occupied) != slice) continue;
    BitShuffle& shuffle = out.emplace_back();
    for (const int cell : Cells(occupied)) shuffle.add(cell, place_in_key[symmetry.image(cell)]);
  }
}

void SliceMove::prepare(const Rules& rules, Word slice, bool must_capture, int cell) {
  placement_.occupied = slice;
  placement_.must_capture = must_capture;
  rules.list_captures(slice, cell, placement_.captures);
  target_slice_ = slice_of(rules.geometry(), slice | bit(cell));
  shuffles_to_key(rules.geometry(), slice | bit(cell), target_slice_, to_key_);
}

std::size_t SliceMove::apply(const Word* movers, const Word* tags, std::size_t size,
                             Word* child_keys, Word* child_tags) const {
  const std::size_t legal = kernels::place(placement_, movers, tags, size, child_keys, child_tags);
  kernels::least_image(to_key_, child_keys, legal, child_keys);
  return legal;
}

}  // namespace plybase
