// The moves of a graph, the other way round.
#pragma once

#include <numeric>

#include "games/move_graph.h"

namespace plybase {

class Parents {
 public:
  // Of the moves that `counts(parent, number of the move)` lets through.
  template <class Counts>
  Parents(const MoveGraph& graph, Counts counts) : first_(graph.size() + 1) {
    const auto for_each_move = [&](auto visit) {
      for (Node node = 0; node < graph.size(); ++node) {
        for (std::uint32_t move = graph.first_move[node]; move < graph.first_move[node + 1];
             ++move) {
          if (counts(node, move)) visit(node, graph.children[move]);
        }
      }
    };
    for_each_move([&](Node /*parent*/, Node child) { ++first_[child]; });
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    parents_.resize(first_.back());
    for_each_move([&](Node parent, Node child) { parents_[--first_[child]] = parent; });
  }

  // A parent is there once for each of its moves that lead to the node.
  std::span<const Node> of(Node node) const {
    return {parents_.data() + first_[node], parents_.data() + first_[node + 1]};
  }

 private:
  LargeVector<std::uint32_t> first_;
  LargeVector<Node> parents_;
};

}  // namespace plybase
