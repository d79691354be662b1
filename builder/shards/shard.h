// The builder's unit of work. A layer is the classes with one number of pieces, in stored order; a
// shard is a bounded run of them, which is made, loaded, solved, saved and sent as a whole. Small
// slices share a shard, and large ones are split over many. A part is one slice's share of a shard.
//
//     slices   |a|b|c |d            |e                              |
//     shards   |        |        |        |        |        |       |
//     parts    |a|b|c |d|d       |d |e    |e       |e       |e      |
//
// Within a slice, a class is its key: the mover's pieces with the empty cells squeezed out.
//
//     occupied   0 1 1 0 1 1 1 0
//     mover      0 1 0 0 0 1 1 0
//     key              1 0 0 1 1
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "games/position.h"

namespace plybase {

using Word = std::uint32_t;

// 32 bits of a bitmap, and the number of set bits before them.
struct IndexedWord {
  Word bits;
  Word first_index;
};

constexpr int group_bits = 10;
constexpr Bits keys_per_group = bit(group_bits);

// A dense part is a bitmap in two levels that gives each key's index, at about three bytes a class:
//
//     key - first_key   | group | leaf in group: 5 bits | bit in leaf: 5 bits |
//
// It has a IndexedWord for every group, whose bits tell which of its leaves exist, and then one for
// every leaf that holds a key. A sparse part has no groups, and its words are the sorted keys.
struct Part {
  Bits occupied;
  // The part has all the slice's keys within these two.
  Bits first_key;
  Bits last_key;
  // Both counted within the shard.
  Word first_class;
  Word first_word;
  Word classes;
  Word words;
  Word groups;
  Word unused;
};

// A part with the addresses of its words and its values, in whichever memory they lie.
struct PartView {
  Bits first_key;
  Bits last_key;
  const IndexedWord* words;
  std::byte* values;
  Word groups;
  Word classes;
  Word leaves;
};

constexpr Bits sparse_key(IndexedWord word) {
  return Bits{word.first_index} << 32 | word.bits;
}

// What every rank knows of a shard, wherever it lies.
struct ShardInfo {
  Bits first_slice;
  Bits first_key;
  Bits last_slice;
  Bits last_key;
  // Counted within the layer.
  std::uint64_t first_class;
  Word classes;
  Word parts;
  Word words;
  // The rank that has it, and its number in that rank's files.
  Word owner;
  Word record;
  Word unused;

  std::uint64_t index_bytes() const { return parts * sizeof(Part) + words * sizeof(IndexedWord); }
  std::uint64_t bytes_with(std::size_t value_bytes) const {
    return index_bytes() + classes * value_bytes;
  }
  // The bounds of its keys in a slice that it reaches into.
  Bits first_key_in(Bits slice) const { return slice == first_slice ? first_key : 0; }
  Bits last_key_in(Bits slice) const { return slice == last_slice ? last_key : ~Bits{0}; }
};

// A shard in memory.
struct Shard {
  ShardInfo info;
  std::span<Part> parts;
  IndexedWord* words;
  // The values in the backward pass. In the forward pass it is the back end's to use.
  std::byte* data;

  PartView view(const Part& part, std::size_t value_bytes = 0) const {
    return {part.first_key,
            part.last_key,
            words + part.first_word,
            data + part.first_class * value_bytes,
            part.groups,
            part.classes,
            part.words - part.groups};
  }
  std::span<const Part> parts_in(Bits slice) const {
    return {std::ranges::lower_bound(parts, slice, {}, &Part::occupied),
            std::ranges::upper_bound(parts, slice, {}, &Part::occupied)};
  }
};

}  // namespace plybase
