// The layer that the forward pass reads, by the targets that its moves lead into.
#pragma once

#include "builder/forward/targets.h"
#include "builder/shards/shard_cache.h"
#include "builder/shards/slice_masks.h"

namespace plybase {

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
