// The backward pass: values from the last layer to the first, written into the file as they come.
// Only two layers' values are alive at once.
#pragma once

#include <vector>

#include "builder/checkpoints.h"
#include "builder/workspace.h"
#include "schema/format.h"
#include "terminal/progress.h"

namespace plybase {

std::size_t bytes_per_value(Layout layout, bool has_random_values);

// Writes the whole game into the workspace's database, and fills in its digests. A packed game goes
// on from the last layer that is there.
void solve_layers(GameInfo& game, const std::vector<LayerSize>& sizes,
                  const Checkpoints& checkpoints, const Workspace& workspace, Progress& progress);

}  // namespace plybase
