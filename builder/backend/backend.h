// What the two passes ask of a processor. They decide what is in memory, on disk or on another
// rank, and a back end sees shards and masks. A new one gets a folder beside cpu/ and gpu/, and
// job.cpp picks it.
#pragma once

#include "base/progress.h"
#include "builder/backend/found_keys.h"
#include "builder/backend/rounds.h"
#include "builder/plan/memory_plan.h"
#include "builder/shards/tally.h"
#include "builder/storage/shard_source.h"

namespace plybase {

class Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  // The forward pass calls these three on many threads at once.

  // It may prepare a parent shard once, in so many bytes of the shard's data.
  virtual std::size_t bytes_to_prepare(const ShardInfo& /*shard*/, int /*pieces*/) const {
    return 0;
  }
  virtual void prepare(const Shard& /*shard*/, int /*pieces*/) {}
  // Hands over each target's classes, in order: the children of its parents, and the positions
  // after their passes.
  virtual void find(std::span<const Target> targets, const Parents& parents, FoundKeys& found) = 0;

  // The rest is for the backward pass.

  // The most bytes of children that a round may have.
  virtual std::uint64_t most_round_bytes() const { return UINT64_MAX; }
  virtual void begin_round(const Round& /*round*/, TallyKind /*kind*/) {}
  // On many threads at once. Adds the round's moves to the parents' values, in the order of their
  // cells. It starts a slice's values in its first round, and in its last makes them those that its
  // parents see.
  virtual void back_up(const Round& round, TallyKind kind, std::span<const HeldShard> parents) = 0;
};

// What both passes over one game work with.
struct Walk {
  const Rules& rules;
  const MemoryPlan& memory;
  ShardSource& shards;
  Backend& backend;
  Progress& progress;

  Cluster& cluster() const { return shards.cluster(); }
  const Checkpoints& checkpoints() const { return shards.checkpoints(); }
};

}  // namespace plybase
