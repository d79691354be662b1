// A whole build: for each game the forward pass and the backward pass, and then the file.
#pragma once

#include <optional>
#include <vector>

#include "base/files.h"
#include "base/progress.h"
#include "schema/format.h"

namespace plybase {

struct BuildRequest {
  std::vector<SharedRules> games;
  Path output;
  // By the game's size, if not given.
  std::optional<Layout> layout;
  bool with_random_values = true;
  std::optional<int> horizon;
  // All cores and all available memory, if not given.
  std::optional<int> threads;
  std::optional<std::uint64_t> memory;
  // Only the positions of so many placements, with score and distance.
  std::optional<int> book;
};

// Returns the games as written. If it fails or is stopped, the same request goes on from its
// checkpoints.
std::vector<GameInfo> build(const BuildRequest& request, Progress& progress);

}  // namespace plybase
