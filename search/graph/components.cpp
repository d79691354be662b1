#include "search/graph/components.h"

#include <algorithm>
#include <numeric>

#include "base/request_clock.h"

namespace plybase {

bool has_cycle(const MoveGraph& graph, std::span<const Node> component) {
  return component.size() > 1 ||
         std::ranges::count(graph.children_of(component[0]), component[0]) != 0;
}

Components ComponentFinder::among(std::span<const Node> nodes, MoveChances chances) {
  for (const Node node : nodes) ranks_[node] = unvisited;
  visits_ = 0;
  Components found;
  found.nodes.reserve(nodes.size());
  for (const Node node : nodes) {
    if (ranks_[node] == unvisited) search_from(node, chances, found);
  }
  path_.shrink_to_fit();
  waiting_.shrink_to_fit();
  return found;
}

Components ComponentFinder::all(MoveChances chances) {
  std::vector<Node> nodes(graph_.size());
  std::iota(nodes.begin(), nodes.end(), 0);
  return among(nodes, chances);
}

void ComponentFinder::search_from(Node root, MoveChances chances, Components& found) {
  const auto enter = [&](Node node) {
    path_.push_back({node, ranks_[node] = ++visits_, graph_.first_move[node]});
    for (const Node child : graph_.children_of(node)) {
      __builtin_prefetch(&ranks_[child]);
      __builtin_prefetch(&graph_.first_move[child]);
    }
  };
  Pacer pacer;
  for (enter(root); !path_.empty(); pacer.add()) {
    auto& [node, own_rank, move] = path_.back();
    if (move < graph_.first_move[node + 1]) {
      const Node child = graph_.children[move];
      const std::uint32_t rank = chances.empty() || chances[move] > 0 ? ranks_[child] : outside;
      if (rank == unvisited) {
        enter(child);
      } else {
        ranks_[node] = std::min(ranks_[node], rank);
        ++move;
      }
      continue;
    }
    waiting_.push_back(node);
    if (ranks_[node] == own_rank) {
      auto first = waiting_.end();
      while (first != waiting_.begin() && ranks_[first[-1]] >= own_rank) ranks_[*--first] = outside;
      found.nodes.insert(found.nodes.end(), first, waiting_.end());
      found.ends.push_back(static_cast<std::uint32_t>(found.nodes.size()));
      waiting_.erase(first, waiting_.end());
    }
    path_.pop_back();
  }
}

}  // namespace plybase
