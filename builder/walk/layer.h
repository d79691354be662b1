// All classes with one number of pieces.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/large_array.h"
#include "builder/cpu/key_set.h"

namespace plybase {

struct LayerSize {
  std::uint64_t pieces = 0;
  std::uint64_t classes = 0;
  std::uint64_t orientations = 0;
  std::uint64_t slices = 0;
  // RankedWords in all the slices' key sets.
  std::uint64_t words = 0;
};

struct Slice {
  Word occupied = 0;
  Word classes = 0;
  // Its first class's index in the layer.
  std::uint64_t first_class = 0;
  std::uint64_t first_word = 0;
  std::uint64_t words = 0;
};

// A placement from a slice of one layer into a slice of the next.
struct Link {
  Word target;
  Word parent;
  Word cell;
};

struct Layer {
  LayerSize size;
  // By rising `occupied`.
  std::vector<Slice> slices;
  LargeArray<RankedWord> words;

  KeySet keys(const Slice& slice) const {
    return {{words.data() + slice.first_word, slice.words}, static_cast<int>(size.pieces)};
  }
  const Slice* find(Word occupied) const {
    const auto found = std::ranges::lower_bound(slices, occupied, {}, &Slice::occupied);
    return found != slices.end() && found->occupied == occupied ? &*found : nullptr;
  }
  const Slice* slice_holding(std::uint64_t index) const {
    return &*(std::ranges::upper_bound(slices, index, {}, &Slice::first_class) - 1);
  }
};

}  // namespace plybase
