// The values of the nodes that an enumeration has met. It may forget any, which only costs time. It
// grows with the work, within the process's budget of memory.
#pragma once

#include <array>
#include <bit>
#include <vector>

#include "base/large_array.h"
#include "base/memory_budget.h"
#include "base/request_clock.h"
#include "games/values.h"

namespace plybase {

template <class Node>
class ValuesTable {
 public:
  MemoryClaim& claim() { return claim_; }
  static double most_entries() {
    return static_cast<double>(std::bit_floor(memory_for(MemoryUse::table) / sizeof(Entry)));
  }

  // Before all else, for each position that is asked about.
  void begin_work() {
    if (parts_.empty()) {
      claim_.resize(first_buckets * sizeof(Bucket));
      add_part(first_buckets);
    }
    added_ = 0;
    ++age_;
  }

  void prefetch(Bits hash) const {
    for (const Entry& entry : bucket_at(hash & (buckets_ - 1))) __builtin_prefetch(&entry);
  }

  std::optional<Values> find(const Node& node, Bits hash) const {
    for (const Entry& entry : bucket_at(hash & (buckets_ - 1))) {
      if (entry.node == node && entry.empties != 0)
        return Values{entry.score, entry.distance, entry.random};
    }
    return std::nullopt;
  }

  // A bucket keeps the largest node of the work in hand, which took the longest, and the newest.
  void add(const Node& node, Bits hash, int empties, const Values& values) {
    if (++added_ == 3 * buckets_) grow();
    auto& [largest, newest] = bucket_at(hash & (buckets_ - 1));
    newest = {node,
              values.random.value(),
              static_cast<std::int8_t>(values.score),
              static_cast<std::uint8_t>(values.distance),
              static_cast<std::uint8_t>(empties),
              age_};
    if (empties >= largest.empties || largest.age != age_) std::swap(largest, newest);
  }

 private:
  struct alignas(64) Entry {
    Node node;
    RandomPlay random;
    std::int8_t score;
    std::uint8_t distance;
    // 0 in an entry that is free.
    std::uint8_t empties;
    std::uint8_t age;
  };
  using Bucket = std::array<Entry, 2>;
  static constexpr std::size_t first_buckets = 1 << 12;

  Bucket& bucket_at(Bits index) const {
    const LargeArray<Bucket>& part = parts_[std::bit_width(index / first_buckets)];
    return part[index & (part.size() - 1)];
  }

  void add_part(std::size_t buckets) {
    LargeArray<Bucket> part;
    part.grow_and_discard(buckets);
    parts_.push_back(std::move(part));
    buckets_ += buckets;
  }

  // The new part is as large as all before it, and each entry stays or moves to the same place
  // there.
  void grow() {
    const std::size_t half = buckets_;
    if (!claim_.try_resize(2 * half * sizeof(Bucket))) return;
    add_part(half);
    for (std::size_t index = 0; index < half; ++index) {
      if (index % first_buckets == 0) check_clock();
      Bucket& bucket = bucket_at(index);
      for (int slot = 0, kept = 0, moved = 0; slot < 2 && bucket[slot].empties != 0; ++slot) {
        const Entry entry = std::exchange(bucket[slot], {});
        ((hash_of(entry.node) & half) != 0 ? parts_.back()[index][moved++] : bucket[kept++]) =
            entry;
      }
    }
  }

  std::vector<LargeArray<Bucket>> parts_;
  std::size_t buckets_ = 0;
  std::uint64_t added_ = 0;
  std::uint8_t age_ = 0;
  MemoryClaim claim_{MemoryUse::table, [this] {
                       parts_.clear();
                       buckets_ = 0;
                     }};
};

}  // namespace plybase
