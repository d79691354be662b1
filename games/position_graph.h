// Every position that can arise in a small game, in all its orientations and colours, with the
// moves between them, in memory.
#pragma once

#include <span>
#include <vector>

#include "base/memory_budget.h"
#include "games/move_graph.h"
#include "games/rules.h"

namespace plybase {

class PositionGraph : public MoveGraph {
 public:
  struct TooLarge : std::exception {};

  // The root is position 0, and no position comes before one that is fewer moves from there. Those
  // of `last_stage` have no moves here but a pass.
  explicit PositionGraph(const Game& game, std::size_t max_positions = UINT32_MAX,
                         int last_stage = INT32_MAX, std::optional<State> root = std::nullopt);
  // The same, with a claim for what the caller keeps of each position. Throws LimitError, as
  // MemoryClaim::require() does.
  static PositionGraph within_memory(const Game& game, int last_stage,
                                     std::uint64_t bytes_per_position, MemoryClaim& claim,
                                     std::string_view what, const Remedy& remedy = {},
                                     std::optional<State> root = std::nullopt);

  const State& state(Node node) const { return states_[node]; }
  // In the order of children_of().
  std::span<const Move> moves(Node node) const {
    return {moves_.data() + first_move[node], moves_.data() + first_move[node + 1]};
  }

  // For each position, the one before it on a shortest way from the root. The root's is itself.
  std::vector<Node> first_parents() const;
  // The moves of that way.
  std::vector<Move> way_to(Node node, const std::vector<Node>& parents) const;

 private:
  std::vector<State> states_;
  std::vector<Move> moves_;
};

}  // namespace plybase
