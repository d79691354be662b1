// Running the backward pass into one of the two layouts.
#pragma once

#include <vector>

#include "base/progress.h"
#include "builder/storage/checkpoints.h"
#include "builder/storage/workspace.h"
#include "schema/format.h"

namespace plybase {

// Both write the whole game into the workspace's database, and fill in its digests. They go on
// from what is there.

void solve_into_rows(GameInfo& game, const std::vector<LayerSize>& sizes,
                     const Checkpoints& checkpoints, const Workspace& workspace,
                     Progress& progress);

void solve_into_blocks(GameInfo& game, const std::vector<LayerSize>& sizes,
                       const Checkpoints& checkpoints, const Workspace& workspace,
                       Progress& progress);

}  // namespace plybase
