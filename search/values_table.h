// The values of the positions that an enumeration has met. It grows within the process's budget of
// memory, and is freed in a moment however large it is.
#pragma once

#include <deque>

#include "base/large_array.h"
#include "base/memory_budget.h"
#include "games/values.h"

namespace plybase {

class ValuesTable {
 public:
  MemoryClaim& claim() { return claim_; }
  std::size_t size() const { return size_; }
  std::optional<Values> find(Position position) const;
  // For a new position that has all six values. False if there is no room.
  bool try_add(Position position, const Values& values);
  void clear();

 private:
  struct Entry {
    Position position;
    RandomPlay random;
    std::int16_t score;
    std::int16_t distance;
    // The next entry of its bucket, counted from 1.
    std::uint32_t next;
  };
  static constexpr std::size_t entries_per_chunk = 1 << 13;

  Entry& entry_at(std::size_t index) const {
    return chunks_[index / entries_per_chunk][index % entries_per_chunk];
  }
  std::uint32_t& bucket_of(Position position) const {
    return buckets_[PositionHash()(position) & (buckets_.size() - 1)];
  }
  bool try_grow();
  void release();

  // Entries never move, so growing needs no room for a second copy.
  std::deque<LargeArray<Entry>> chunks_;
  LargeArray<std::uint32_t> buckets_;
  std::size_t size_ = 0;
  MemoryClaim claim_{MemoryUse::table, [this] { release(); }};
};

}  // namespace plybase
