// The layer that the forward pass reads, by the targets that its moves lead into.
#pragma once

#include "builder/shards/shard_cache.h"
#include "builder/shards/slice_masks.h"

namespace plybase {

// A slice to fill, or one aligned range of its keys.
struct Target {
  Bits slice = 0;
  Bits first_key = 0;
  int key_bits = 0;
  // Whether its keys are close enough together for a bitmap. If not, they are sorted.
  bool is_dense = false;
  // Whether it is so much of the layer that all threads must work on it.
  bool is_shared = false;

  Bits last_key() const { return first_key | low_bits(key_bits); }
  bool is_whole_slice() const { return key_bits == count(slice); }
  std::size_t bitmap_words() const {
    return std::size_t{1} << (std::max(key_bits, group_bits) - 5);
  }
};

// One placement into a target, and the parents that it may take there.
struct Link {
  Bits slice = 0;
  MoveMasks move;
  std::vector<KeyPattern> patterns;
  std::vector<std::size_t> shards;
};

// Safe on any thread.
class Parents {
 public:
  using Hold = std::function<HeldShard(std::size_t number)>;

  Parents(const Rules& rules, const Layer& layer, Hold hold);

  int pieces() const { return layer_.pieces(); }
  HeldShard hold(std::size_t number) const { return hold_(number); }
  // `links` keeps its storage from call to call.
  std::span<const Link> links_into(const Target& target, std::vector<Link>& links) const;

 private:
  const Rules& rules_;
  const Layer& layer_;
  Hold hold_;
  // For each of the layer's slices.
  std::vector<Bits> candidates_;
  std::vector<std::uint8_t> must_capture_;
};

}  // namespace plybase
