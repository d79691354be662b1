// What both passes over one game work with.
#pragma once

#include "base/progress.h"
#include "builder/backend/backend.h"
#include "builder/plan/memory_plan.h"
#include "builder/storage/shard_source.h"

namespace plybase {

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
