// Score and distance in a graph with cycles, extra turns and margins.
#pragma once

#include "base/progress.h"
#include "games/move_graph.h"

namespace plybase {

constexpr int endless_distance = -1;

struct GraphMinimax {
  // The first player's.
  LargeVector<int> scores;
  LargeVector<int> distances;
};

GraphMinimax solve_minimax(const MoveGraph& graph, Progress& progress);

}  // namespace plybase
