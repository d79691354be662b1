// The builder's inner loops, over arrays of keys from one slice. Highway compiles them for each
// instruction set and picks one at run time. None fuses or reorders floating-point operations, so
// the choice never changes a result.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "builder/shards/shard.h"
#include "builder/shards/slice_masks.h"
#include "schema/block.h"

namespace plybase {

// Kernels take up to this many positions at once.
constexpr std::size_t batch_size = 2048;
// They read and write whole vectors, so every array needs this much room past its last item.
constexpr std::size_t vector_slack = 64;
template <class Item>
using Batch = std::array<Item, batch_size + vector_slack>;

// Finds the part that holds a key, among those of one slice.
struct PartFinder {
  // By rising keys.
  const PartView* parts;
  // By the key less `first_key`, shifted: the first part that may hold it.
  const Word* starts;
  Bits first_key;
  Bits last_key;
  int shift;
};

// A Key is 32 bits where the layer has no more pieces, which doubles the keys in a vector.
template <class Key>
struct KeyKernels {
  // `in` may be `out`.
  void (*least_image)(std::span<const Shift> shifts, const Key* in, std::size_t size, Key* out);
  // For the positions where the placement is legal: the pieces that the opponent keeps, and the
  // position's tag unless `tags` is null. Returns how many there are.
  std::size_t (*place)(const MoveMasks& move, const Key* keys, const Key* tags, std::size_t size,
                       Key* kept, Key* kept_tags);

  // Each sets marks[i] to all ones or to zero: by whether the opponent holds one of the lines,
  // whether one of the captures applies, and whether the key is within the bounds.
  void (*mark_lines)(std::span<const Bits> lines, const Key* keys, std::size_t size, Key* marks);
  void (*mark_captures)(std::span<const Capture> captures, const Key* keys, std::size_t size,
                        Key* marks);
  void (*mark_within)(Key first, Key last, const Key* keys, std::size_t size, Key* marks);
  // Copies the items whose mark is set, or not set. Returns how many. `items` may be `out`.
  std::size_t (*select)(const Key* items, const Key* marks, bool marked, std::size_t size,
                        Key* out);

  // The keys of `size` indexes from `first` on.
  void (*list)(const PartView& part, Word first, std::size_t size, Key* out);
  // The address of each key's values, for at least one key. Returns whether the parts have all the
  // keys.
  bool (*locate)(const PartFinder& finder, const Key* keys, std::size_t size,
                 std::size_t value_bytes, const std::byte** out);
};

struct Kernels {
  KeyKernels<Word> narrow;
  KeyKernels<Bits> wide;
  // For one group's 32 words of a bitmap: says which are used, moves those to `leaves`, and adds
  // their keys to `keys`. Returns the group's bits.
  Word (*take_group)(Word* bitmap, Word* leaves, Word& keys);
  // Gives `size` words their indexes.
  void (*index_words)(const char* words, std::size_t size, IndexedWord* out);
  // Fill the block's values from the class `first` on, from tallies of the two kinds that blocks
  // take.
  using Pack = void (*)(const std::byte* tallies, std::size_t first, BlockContent& block);
  Pack pack_minimax;
  Pack pack_single_precision;
  const char* instruction_set;

  template <class Key>
  const KeyKernels<Key>& of() const {
    if constexpr (sizeof(Key) == sizeof(Word)) {
      return narrow;
    } else {
      return wide;
    }
  }
};

const Kernels& kernels();

}  // namespace plybase
