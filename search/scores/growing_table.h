// A transposition table for one thread. It grows as it fills, within its share of the process's
// memory, and then gives up the entries that are worth least.
#pragma once

#include <array>

#include "base/large_array.h"
#include "base/memory_budget.h"
#include "games/position.h"

namespace plybase {

// An Entry has key(), and worth(), which is 0 only while it is all zeros.
template <class Entry, std::size_t ways>
class GrowingTable {
 public:
  GrowingTable() { begin_anew(); }

  // Hold it for each search, so that no other thread takes the memory back meanwhile.
  MemoryClaim& claim() { return claim_; }

  // It lasts until the next store().
  const Entry* find(Position key) const {
    for (const Entry& entry : bucket_of(key)) {
      if (entry.key() == key) return &entry;
    }
    return nullptr;
  }

  void store(const Entry& entry) {
    place(entry);
    if (++stores_ > buckets_->size() * ways / 2) grow();
  }

 private:
  using Bucket = std::array<Entry, ways>;
  static constexpr std::size_t least_buckets = (256 << 10) / sizeof(Bucket);

  Bucket& bucket_of(Position key) const { return first_[seed_of(key) >> shift_]; }

  void place(const Entry& entry) {
    Bucket& bucket = bucket_of(entry.key());
    Entry* slot = bucket.data();
    for (Entry& other : bucket) {
      if (other.key() == entry.key()) return void(other = entry);
      if (other.worth() < slot->worth()) slot = &other;
    }
    *slot = entry;
  }

  std::unique_ptr<LargeArray<Bucket>> take(std::size_t buckets) {
    auto fresh = std::make_unique<LargeArray<Bucket>>();
    fresh->grow_and_discard(buckets);
    first_ = fresh->data();
    shift_ = 64 - std::countr_zero(buckets);
    stores_ = 0;
    return std::exchange(buckets_, std::move(fresh));
  }
  void begin_anew() { take(least_buckets); }

  void grow() {
    const std::uint64_t bytes = buckets_->size() * sizeof(Bucket);
    const std::uint64_t factor = claim_.fair_share(5 * bytes) >= 5 * bytes ? 4 : 2;
    stores_ = 0;
    if (!claim_.try_resize((factor + 1) * bytes)) return claim_.resize(bytes);
    const auto old = take(factor * buckets_->size());
    for (const Bucket& bucket : std::span(old->data(), old->size())) {
      for (const Entry& entry : bucket) {
        if (entry.worth() != 0) place(entry);
      }
    }
    claim_.resize(factor * bytes);
  }

  std::unique_ptr<LargeArray<Bucket>> buckets_;
  Bucket* first_ = nullptr;
  int shift_ = 0;
  std::uint64_t stores_ = 0;
  MemoryClaim claim_{MemoryUse::table, [this] { begin_anew(); }};
};

}  // namespace plybase
