// What the backward pass asks of a processor.
#pragma once

#include "builder/backward/rounds.h"
#include "builder/shards/tally.h"

namespace plybase {

class BackwardBackend {
 public:
  BackwardBackend() = default;
  BackwardBackend(const BackwardBackend&) = delete;
  BackwardBackend& operator=(const BackwardBackend&) = delete;
  virtual ~BackwardBackend() = default;

  virtual void begin_round(const Round& /*round*/, TallyKind /*kind*/) {}
  // On many threads at once. Adds the round's moves to the parents' values, in the order of their
  // cells. It starts a slice's values in its first round, and in its last makes them those that its
  // parents see.
  virtual void back_up(const Round& round, TallyKind kind, std::span<const HeldShard> parents) = 0;

  // The most bytes of children that a round may have.
  virtual std::uint64_t most_round_bytes() const { return UINT64_MAX; }
};

}  // namespace plybase
