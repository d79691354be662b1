// The forward pass: every class that can arise from the start, layer by layer.
#pragma once

#include <vector>

#include "builder/storage/checkpoints.h"
#include "builder/walk/memory_plan.h"
#include "base/progress.h"

namespace plybase {

// Leaves each layer's keys in the checkpoints, going on from those that are there, and returns the
// sizes of the layers from the start's on.
std::vector<LayerSize> find_layers(const Rules& rules, const Checkpoints& checkpoints,
                                   const MemoryPlan& memory, Progress& progress);

}  // namespace plybase
