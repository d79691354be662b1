// A whole build: for each game the forward pass and the backward pass, and then the file.
#pragma once

#include <optional>
#include <vector>

#include "base/files.h"
#include "base/progress.h"
#include "builder/cluster/cluster.h"
#include "builder/gpu/device.h"
#include "schema/format.h"
#include "schema/graph_table.h"

namespace plybase {

enum class DeviceKind { cpu, gpu };

struct BuildRequest {
  std::vector<SharedRules> games;

  Path output;
  // By the game's size, if not given.
  std::optional<Layout> layout;
  bool with_random_values = true;
  std::optional<int> horizon;
  // Only the positions of so many placements, with score and distance.
  std::optional<int> book;

  // None of the rest changes the result, and each is for one rank.

  // Its share of the cores and of the available memory, if not given.
  std::optional<int> threads;
  std::optional<std::uint64_t> memory;
  // Beside the output, if not given.
  std::optional<Path> scratch;
  DeviceKind device = DeviceKind::cpu;

  // The games that are more than placements.
  std::vector<SharedGraphRules> graph_games;
  // The users' own games: their paths, or - for standard input.
  std::vector<std::string> graph_files;

  // For tests, so that small games take the paths of huge ones.
  struct Trial {
    // The classes of a shard, with which all other sizes shrink.
    std::optional<std::uint32_t> grain;
    std::optional<SimulatedDevice> device;
  } trial;
};

struct BuildResult {
  // As written. Only the writer has them.
  std::vector<GameInfo> games;
  std::vector<GraphInfo> graphs;
  // What did the work, in words.
  std::string processor;
  // Of all ranks together.
  std::uint64_t bytes_between_ranks = 0;
};

// All ranks call it with the same request. If it fails or is stopped, the same request goes on from
// its checkpoints.
BuildResult build(const BuildRequest& request, Cluster& cluster, Progress& progress);

}  // namespace plybase
