// What the forward pass asks of a processor. The pass decides what is in memory, on disk or on
// another rank, and a back end sees shards and masks.
#pragma once

#include "builder/forward/found_keys.h"
#include "builder/forward/parents.h"

namespace plybase {

// All is called on many threads at once.
class ForwardBackend {
 public:
  ForwardBackend() = default;
  ForwardBackend(const ForwardBackend&) = delete;
  ForwardBackend& operator=(const ForwardBackend&) = delete;
  virtual ~ForwardBackend() = default;

  // It may prepare a parent shard once, in so many bytes of the shard's data.
  virtual std::size_t bytes_to_prepare(const ShardInfo& /*shard*/, int /*pieces*/) const {
    return 0;
  }
  virtual void prepare(const Shard& /*shard*/, int /*pieces*/) {}
  // Hands over each target's classes, in order: the children of its parents, and the positions
  // after their passes.
  virtual void find(std::span<const Target> targets, const Parents& parents, FoundKeys& found) = 0;
};

}  // namespace plybase
