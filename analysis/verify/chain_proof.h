// A proof of a graph's random-play values. Among cycles, values that agree with their children may
// still be far off, by as much as play takes moves to end.
#pragma once

#include <functional>

#include "base/progress.h"
#include "games/move_graph.h"
#include "games/values.h"

namespace plybase {

// What docs/file-format.md promises, of a chance and of a score in steps of up to 1,000.
constexpr double graph_tolerance = 1e-9;

// `values` are the first player's. Tells of each position whose values are wrong. Throws LimitError
// where play takes too long to end for any proof.
void prove_random_play(const MoveGraph& graph, const std::vector<RandomPlay>& values, int max_score,
                       double tolerance,
                       const std::function<void(Node, const char* problem)>& complain,
                       Progress& progress);

}  // namespace plybase
