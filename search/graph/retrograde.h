// Score and distance in a graph with cycles, extra turns and margins.
#pragma once

#include "base/progress.h"
#include "search/graph/parents.h"

namespace plybase {

constexpr int endless_distance = -1;

// What is known of a position, for its side to move. Its parts lie side by side, since a parent is
// seldom in the cache.
struct Standing {
  static constexpr std::uint32_t settled = 1U << 31;

  int score = 0;
  // Its moves that are still open, or else `settled` and the distance.
  std::uint32_t count = 0;

  static Standing finished(int score) { return {score, settled}; }
  static Standing open(std::size_t moves) { return {0, static_cast<std::uint32_t>(moves)}; }
  bool is_settled() const { return count >= settled; }
  // Once settle_all() is done.
  int distance() const {
    return is_settled() ? static_cast<int>(count - settled) : endless_distance;
  }
};

// From the finished positions backwards. The result does not depend on the workers.
void settle_all(const ParentLists& parents, LargeVector<Standing>& nodes, Progress& progress,
                const Workers& workers);

LargeVector<Standing> solve_minimax(const MoveGraph& graph, Progress& progress,
                                    const Workers& workers = {});

}  // namespace plybase
