// What the threads of Kalah's solver know: bounds on the mover's share, and the exact shares of
// endgames.
#pragma once

#include <algorithm>

#include "base/memory_budget.h"
#include "search/exact/transposition_table.h"

namespace plybase {

// A position's index rises with its seeds, so the endgames are those below some index.
class KalahTables {
 public:
  using Key = NarrowTranspositionTable::Key;
  // Positions with so many seeds that their index is no key are searched without the table.
  static constexpr std::uint64_t most_keys = std::uint64_t{1} << NarrowTranspositionTable::key_bits;

  MemoryClaim& claim() { return claim_; }
  bool has_grown() const { return !endgames_.empty(); }
  bool is_endgame(std::uint64_t index) const { return index < endgames_.size(); }
  // It has the share plus 1, once that has been asked for.
  std::atomic_ref<std::uint8_t> endgame(std::uint64_t index) {
    return std::atomic_ref(endgames_[index]);
  }

  static Key key_of(std::uint64_t index) { return NarrowTranspositionTable::key_of(index); }
  void prefetch(std::uint64_t index) const {
    is_endgame(index) ? prefetch_far(&endgames_[index]) : bounds_.prefetch(key_of(index));
  }
  std::pair<int, int> bounds(std::uint64_t index, int seeds) const {
    const std::uint32_t data = index < most_keys ? bounds_.find(key_of(index)) : 0;
    return data == 0 ? std::pair(0, seeds) : std::pair<int, int>(data >> 8 & 255, data & 255);
  }
  void keep(std::uint64_t index, int seeds, std::pair<int, int> bounds) {
    if (index < most_keys)
      bounds_.store(key_of(index), seeds << 16 | bounds.first << 8 | bounds.second);
  }

  // To what the work so far has paid for, while no other thread uses them. `ends` has the first
  // index of each number of seeds.
  void grow(std::uint64_t nodes, std::span<const std::uint64_t> ends) {
    const std::uint64_t bytes = bounds_bytes_ * (bounds_bytes_ < 512 << 20 ? 4 : 2);
    if (nodes * sizeof(Key) > bounds_bytes_ / 2 && claim_.try_resize(held() + bytes))
      bounds_.grow(bounds_bytes_ = bytes);
    const std::uint64_t entries =
        *--std::ranges::upper_bound(ends, std::min(nodes, bounds_bytes_ / 2));
    if (entries > endgames_.size() && claim_.try_resize(held() + entries)) {
      endgames_.reserve(entries);
      endgames_.resize(entries);
    }
    claim_.resize(held());
  }

 private:
  std::uint64_t held() const { return bounds_bytes_ + endgames_.size(); }

  NarrowTranspositionTable bounds_;
  std::uint64_t bounds_bytes_ = least_table_bytes;
  LargeVector<std::uint8_t> endgames_;
  MemoryClaim claim_{MemoryUse::table, [this] {
                       bounds_.clear(bounds_bytes_ = least_table_bytes);
                       endgames_ = LargeVector<std::uint8_t>();
                     }};
};

}  // namespace plybase
