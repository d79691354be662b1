// One thread's own transposition table for the nodes near the end of a game. It keeps what came
// last, and is small enough to stay in the processor's cache. There it finds nearly as much as the
// large table, for which a node would wait longer than its search takes.
#pragma once

#include "search/exact/transposition_table.h"

namespace plybase {

// For one game, and so for one kind of key. It takes those of the large tables, and keeps them
// whole.
class RecentTable {
 public:
  using NarrowKey = NarrowTranspositionTable::Key;

  RecentTable() { words_.grow_and_discard(std::size_t{1} << index_bits); }

  template <class Key>
  PLYBASE_INLINE void prefetch(const Key& key) const {
    __builtin_prefetch(slot(key));
  }

  // 0 if it is not there.
  PLYBASE_INLINE std::uint32_t find(NarrowKey key) const {
    const std::uint64_t difference = *slot(key) ^ key << index_bits;
    return difference >> data_bits == 0 ? difference : 0;
  }
  PLYBASE_INLINE std::uint32_t find(const WideKey& key) const {
    const std::uint64_t* entry = slot(key);
    return ((entry[0] ^ key.low) | (entry[1] ^ key.high)) == 0 ? entry[2] : 0;
  }

  PLYBASE_INLINE void store(NarrowKey key, std::uint32_t data) {
    *slot(key) = key << index_bits | data;
  }
  PLYBASE_INLINE void store(const WideKey& key, std::uint32_t data) {
    std::uint64_t* entry = slot(key);
    entry[0] = key.low;
    entry[1] = key.high;
    entry[2] = data;
  }

 private:
  static constexpr int index_bits = 16;
  // What the rest of a narrow key leaves of a word.
  static constexpr int data_bits = 64 - (NarrowTranspositionTable::key_bits - index_bits);

  PLYBASE_INLINE std::uint64_t* slot(NarrowKey key) const {
    return &words_[key >> (64 - index_bits)];
  }
  PLYBASE_INLINE std::uint64_t* slot(const WideKey& key) const {
    return &words_[(key.hash >> (64 - index_bits + 2)) * 4];
  }

  LargeArray<std::uint64_t> words_;
};

}  // namespace plybase
