// How large a game will be, judged from its first layers, and whether the disk can hold it.
#pragma once

#include <vector>

#include "base/files.h"
#include "builder/shards/layer.h"
#include "schema/format.h"

namespace plybase {

// The sizes of all layers, the unknown ones extrapolated from the growth so far.
std::vector<LayerSize> project_layers(const Rules& rules, std::vector<LayerSize> known);

// The same from a fixed number of first layers, so that a game gets one estimate whenever it is
// asked for. Empty until those are known.
std::vector<LayerSize> forecast_layers(const Rules& rules, const std::vector<LayerSize>& known);

struct DiskUse {
  // The rank's own folder, and the file's, which only the writer has.
  Path scratch;
  std::optional<Path> output;
  int ranks = 1;
};

// Throws NotEnoughRoom. A forecast must be well past what is free for that.
void check_disk(const GameInfo& game, const std::vector<LayerSize>& sizes, bool is_forecast,
                const DiskUse& use);

}  // namespace plybase
