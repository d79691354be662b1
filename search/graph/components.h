// Strongly connected components: the sets of positions that can all lead to each other.
#pragma once

#include "games/move_graph.h"

namespace plybase {

// The chance of each move of a graph, by its number. Empty where all sides play uniformly.
using MoveChances = std::span<const double>;

// Each comes after all those that it leads to.
struct Components {
  // Within a component too, a position comes after its children as far as the cycles allow.
  LargeVector<Node> nodes;
  // Where each ends among those.
  LargeVector<std::uint32_t> ends;

  template <class Visit>
  void for_each(Visit visit) const {
    for (std::uint32_t begin = 0; const std::uint32_t end : ends) {
      visit(std::span(nodes).subspan(begin, end - begin));
      begin = end;
    }
  }
};

bool has_cycle(const MoveGraph& graph, std::span<const Node> component);

// Pearce's form of Tarjan's algorithm, without recursion.
class ComponentFinder {
 public:
  explicit ComponentFinder(const MoveGraph& graph) : graph_(graph), ranks_(graph.size(), outside) {}

  // Among these positions, by the moves that have a chance.
  Components among(std::span<const Node> nodes, MoveChances chances = {});
  Components all(MoveChances chances = {});

 private:
  static constexpr std::uint32_t unvisited = 0;
  static constexpr std::uint32_t outside = UINT32_MAX;

  void search_from(Node root, MoveChances chances, Components& found);

  const MoveGraph& graph_;
  // Of an open position: the earliest visit that it is known to lead back to.
  LargeVector<std::uint32_t> ranks_;
  std::uint32_t visits_ = 0;
  struct Step {
    Node node;
    std::uint32_t own_rank;
    std::uint32_t next_move;
  };
  LargeVector<Step> path_;
  // Those that have left the path, but whose component is still open.
  LargeVector<Node> waiting_;
};

}  // namespace plybase
