// The seam between the walk over a game's layers and the processor that does the work. The walk
// decides what is in memory, on disk or on another rank. A back end sees shards and masks.
#pragma once

#include <memory>
#include <string>

#include "builder/backward/rounds.h"
#include "builder/forward/found_keys.h"
#include "builder/forward/parents.h"
#include "builder/shards/tally.h"

namespace plybase {

// All but rest() and begin_round() are called on many threads at once.
class Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  // The forward pass lets it prepare a parent shard once, in so many bytes of the shard's data.
  virtual std::size_t bytes_to_prepare(const ShardInfo& /*shard*/, int /*pieces*/) const {
    return 0;
  }
  virtual void prepare(const Shard& /*shard*/, int /*pieces*/) {}
  // Hands over each target's classes, in order: the children of its parents, and the positions
  // after their passes.
  virtual void find(std::span<const Target> targets, const Parents& parents, FoundKeys& found) = 0;

  // Frees what a pass has needed.
  virtual void rest() {}

  virtual void begin_round(const Round& /*round*/, TallyKind /*kind*/) {}
  // Adds the round's moves to the parents' values, in the order of their cells. It starts a slice's
  // values in its first round, and in its last makes them those that its parents see.
  virtual void back_up(const Round& round, TallyKind kind, std::span<const HeldShard> parents) = 0;

  // The most bytes of children that a round may have.
  virtual std::uint64_t most_round_bytes() const { return UINT64_MAX; }
};

}  // namespace plybase
