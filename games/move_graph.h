// A game as numbers alone: its positions, from 0, and where their moves lead.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/large_array.h"
#include "games/position.h"

namespace plybase {

using Node = std::uint32_t;
constexpr Node no_node = UINT32_MAX;

// Scores and results stay within so much of 0.
constexpr int max_result = 1'000'000;

struct MoveGraph {
  // Moves are numbered too, position by position. The last entry ends the last position's.
  LargeVector<std::uint32_t> first_move = {0};
  LargeVector<Node> children;
  LargeVector<Side> to_move;
  // The first player's, where a position has no move, and else 0.
  LargeVector<int> results;

  // By move: whether it leads to its child with the colours swapped. Empty if none does.
  std::vector<bool> swaps;

  Node size() const { return static_cast<Node>(to_move.size()); }
  std::span<const Node> children_of(Node node) const {
    return {children.data() + first_move[node], children.data() + first_move[node + 1]};
  }
  bool is_over(Node node) const { return first_move[node] == first_move[node + 1]; }

  bool is_swapping(std::uint32_t move) const { return !swaps.empty() && swaps[move]; }

  // For a walk through `nodes` that has come to `at`, in a graph that is far larger than the cache.
  // `fetch(child)` gets the children of a position that comes soon.
  template <class Fetch>
  [[gnu::always_inline]] void prefetch_ahead(std::span<const Node> nodes, std::size_t at,
                                             Fetch fetch) const {
    if (at + 24 >= nodes.size()) return;
    // Each needs what the one before it has fetched.
    __builtin_prefetch(&first_move[nodes[at + 24]]);
    __builtin_prefetch(children.data() + first_move[nodes[at + 16]]);
    for (const Node child : children_of(nodes[at + 8])) fetch(child);
  }

  // Its moves are the children that have been added since the last position.
  void add_position(Side side, int result) {
    first_move.push_back(static_cast<std::uint32_t>(children.size()));
    to_move.push_back(side);
    results.push_back(result);
  }
};

}  // namespace plybase
