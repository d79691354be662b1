// Transposition tables that threads share. Both keep whole keys, so that no collision and no race
// can make one position's bounds pass for another's.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <memory>

#include "base/large_array.h"
#include "search/exact/lanes.h"

namespace plybase {

constexpr std::uint64_t least_table_bytes = 2 << 20;

// A power of two of buckets, picked by the top bits of a hash.
template <class Bucket>
class Buckets {
 public:
  explicit Buckets(std::uint64_t bytes)
      : size_(bytes / sizeof(Bucket)), shift_(64 - std::countr_zero(size_)) {
    memory_->grow_and_discard(size_);
    first_ = memory_->data();
  }

  Bucket& at(std::uint64_t hash) const { return first_[hash >> shift_]; }
  std::span<Bucket> all() const { return {first_, size_}; }
  std::uint64_t top_bits_of(const Bucket& bucket) const {
    return static_cast<std::uint64_t>(&bucket - first_) << shift_;
  }

 private:
  std::unique_ptr<LargeArray<Bucket>> memory_ = std::make_unique<LargeArray<Bucket>>();
  Bucket* first_ = nullptr;
  std::size_t size_;
  int shift_;
};

// For keys of up to 56 bits and 24 bits of data, whose highest bits say what the entry is worth.
//
// The hash is a permutation of the keys. At least its top 16 bits pick the bucket, so an entry
// needs only the other 40, and is one word:
//
//     | data: 24 | rest of the hash: 40 |
class NarrowTranspositionTable {
 public:
  static constexpr int key_bits = 56;
  using Key = std::uint64_t;

  PLYBASE_INLINE static Key key_of(std::uint64_t position) {
    return position * 0x9E3779B97F4A7C15U << 8;
  }
  PLYBASE_INLINE static std::uint64_t hash_of(Key key) { return key; }
  PLYBASE_INLINE void prefetch(Key key) const { __builtin_prefetch(&buckets_.at(key)); }

  // 0 if it is not there.
  PLYBASE_INLINE std::uint32_t find(Key key) const {
    std::uint64_t found = 0;
    for (const auto& slot : buckets_.at(key)) {
      const std::uint64_t entry = slot.load(std::memory_order_relaxed);
      found = holds(entry, key) && entry != 0 ? entry : found;
    }
    return found >> 40;
  }

  PLYBASE_INLINE void store(Key key, std::uint32_t data) {
    Bucket& bucket = buckets_.at(key);
    std::size_t place = 0;
    std::uint64_t least = UINT64_MAX;
    for (std::size_t slot = 0; slot < bucket.size(); ++slot) {
      std::uint64_t priority = bucket[slot].load(std::memory_order_relaxed);
      priority = holds(priority, key) ? 0 : priority;
      place = priority < least ? slot : place;
      least = priority < least ? priority : least;
    }
    bucket[place].store(std::uint64_t{data} << 40 | (key >> 8 & rest_mask),
                        std::memory_order_relaxed);
  }

  // Neither of these while other threads use the table.
  void clear(std::uint64_t bytes) { buckets_ = Buckets<Bucket>(bytes); }
  void grow(std::uint64_t bytes) {
    const Buckets<Bucket> old = std::exchange(buckets_, Buckets<Bucket>(bytes));
    for (const Bucket& bucket : old.all()) {
      for (const std::uint64_t entry : bucket) {
        if (entry != 0) store(old.top_bits_of(bucket) | (entry & rest_mask) << 8, entry >> 40);
      }
    }
  }

 private:
  using Bucket = std::array<std::atomic<std::uint64_t>, 4>;
  static constexpr std::uint64_t rest_mask = (std::uint64_t{1} << 40) - 1;
  static_assert(least_table_bytes / sizeof(Bucket) >= 1 << (key_bits - 40));

  PLYBASE_INLINE static bool holds(std::uint64_t entry, Key key) {
    return ((entry ^ key >> 8) & rest_mask) == 0;
  }

  Buckets<Bucket> buckets_{least_table_bytes};
};

struct WideKey {
  std::uint64_t low;
  std::uint64_t high;
  std::uint64_t hash;
};

// For keys of two words, not both 0, and 32 bits of data. `Priority` says which entry to give up.
//
// A bucket is a cache line with three entries and a seqlock: a version, which is odd during a
// write. A reader that sees the version change has found nothing, and a writer that must wait gives
// up.
//
// This holds under ARM's weak memory order too. A reader that acquires any word of a write also
// sees the odd version that came before it, and its second look at the version cannot pass those
// loads.
template <class Priority>
class WideTranspositionTable {
 public:
  using Key = WideKey;

  PLYBASE_INLINE static Key key_of(std::uint64_t low, std::uint64_t high) {
    const std::uint64_t mixed = low * 0x9E3779B97F4A7C15U;
    return {low, high, (mixed ^ mixed >> 32 ^ high) * 0xD6E8FEB86659FD93U};
  }
  static Key key_of(DoubleWord position) {
    return key_of(static_cast<std::uint64_t>(position), static_cast<std::uint64_t>(position >> 64));
  }
  PLYBASE_INLINE static std::uint64_t hash_of(const Key& key) { return key.hash; }
  PLYBASE_INLINE void prefetch(const Key& key) const { __builtin_prefetch(&buckets_.at(key.hash)); }

  // 0 if it is not there.
  PLYBASE_INLINE std::uint32_t find(const Key& key) const {
    const Bucket& bucket = buckets_.at(key.hash);
    const std::uint32_t version = bucket.version.load(acquire);
    std::uint32_t found = 0;
    for (int slot = 0; slot < slots; ++slot) {
      const std::uint32_t data = bucket.data[slot].load(acquire);
      found = ((bucket.low[slot].load(acquire) ^ key.low) |
               (bucket.high[slot].load(acquire) ^ key.high)) == 0
                  ? data
                  : found;
    }
    return bucket.version.load(acquire) == (version & ~1U) ? found : 0;
  }

  PLYBASE_INLINE void store(const Key& key, std::uint32_t data) {
    Bucket& bucket = buckets_.at(key.hash);
    std::uint32_t version = bucket.version.load(acquire) & ~1U;
    if (!bucket.version.compare_exchange_strong(version, version + 1, acquire)) return;
    int place = 0;
    int least = INT32_MAX;
    for (int slot = 0; slot < slots; ++slot) {
      const std::uint64_t low = bucket.low[slot].load(acquire);
      const std::uint64_t high = bucket.high[slot].load(acquire);
      int priority =
          (low | high) == 0 ? -1 : Priority::of(low | high, bucket.data[slot].load(acquire));
      priority = ((low ^ key.low) | (high ^ key.high)) == 0 ? -2 : priority;
      place = priority < least ? slot : place;
      least = priority < least ? priority : least;
    }
    bucket.low[place].store(key.low, release);
    bucket.high[place].store(key.high, release);
    bucket.data[place].store(data, release);
    bucket.version.store(version + 2, release);
  }

  // Neither of these while other threads use the table.
  void clear(std::uint64_t bytes) { buckets_ = Buckets<Bucket>(bytes); }
  void grow(std::uint64_t bytes) {
    const Buckets<Bucket> old = std::exchange(buckets_, Buckets<Bucket>(bytes));
    for (const Bucket& bucket : old.all()) {
      for (int slot = 0; slot < slots; ++slot) {
        if (bucket.data[slot] != 0)
          store(key_of(bucket.low[slot], bucket.high[slot]), bucket.data[slot]);
      }
    }
  }

 private:
  static constexpr int slots = 3;
  static constexpr auto acquire = std::memory_order_acquire;
  static constexpr auto release = std::memory_order_release;

  struct alignas(64) Bucket {
    std::atomic<std::uint32_t> version;
    std::array<std::atomic<std::uint32_t>, slots> data;
    std::array<std::atomic<std::uint64_t>, slots> low;
    std::array<std::atomic<std::uint64_t>, slots> high;
  };

  Buckets<Bucket> buckets_{least_table_bytes};
};

}  // namespace plybase
