// Every position that can arise in a small game, in all its orientations and colours, with the
// moves between them, in memory.
#pragma once

#include <cstdint>
#include <exception>
#include <span>
#include <vector>

#include "base/memory_budget.h"
#include "games/rules.h"

namespace plybase {

class PositionGraph {
 public:
  struct Edge {
    Move move;
    std::uint32_t child;
  };

  struct TooLarge : std::exception {};

  // The start has index 0, and indices never fall with the number of pieces. The positions with
  // `last_pieces` have no placements here.
  explicit PositionGraph(const Rules& rules, std::size_t max_positions = UINT32_MAX,
                         int last_pieces = max_cells);

  // The same, with a claim for what the caller keeps of each position. Throws LimitError, as
  // MemoryClaim::require() does.
  static PositionGraph within_memory(const Rules& rules, int last_pieces,
                                     std::uint64_t bytes_per_position, MemoryClaim& claim,
                                     std::string_view what, const Remedy& remedy = {});

  std::uint32_t size() const { return static_cast<std::uint32_t>(states_.size()); }
  const State& state(std::uint32_t index) const { return states_[index]; }
  std::span<const Edge> moves(std::uint32_t index) const {
    return {edges_.data() + first_edge_[index], edges_.data() + first_edge_[index + 1]};
  }
  // All indices, each after those of its children.
  std::vector<std::uint32_t> children_first() const;

 private:
  std::vector<State> states_;
  std::vector<std::size_t> first_edge_;
  std::vector<Edge> edges_;
};

}  // namespace plybase
