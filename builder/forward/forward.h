// The forward pass: every class that can arise from the start, layer by layer.
#pragma once

#include <functional>
#include <vector>

#include "builder/backend/backend.h"

namespace plybase {

// Gets the sizes found so far before each new layer, and throws to end the pass.
using LayerCheck = std::function<void(const std::vector<LayerSize>&)>;

// Leaves each layer's keys in the checkpoints, going on from those that are there, and returns the
// sizes of the layers from the start's on.
std::vector<LayerSize> find_layers(const Walk& walk, const LayerCheck& check_layers);

}  // namespace plybase
