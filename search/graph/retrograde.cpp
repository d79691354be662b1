#include "search/graph/retrograde.h"

#include <algorithm>

#include "base/request_clock.h"
#include "search/graph/parents.h"

namespace plybase {
namespace {

class Retrograde {
 public:
  Retrograde(const MoveGraph& graph, Progress& progress)
      : graph_(graph),
        progress_(progress),
        parents_(graph, [](Node /*parent*/, std::uint32_t /*move*/) { return true; }),
        nodes_(graph.size()) {
    for (Node node = 0; node < graph.size(); ++node) {
      if (graph.is_over(node)) ends_.push_back(node);
    }
    queue_.reserve(graph.size());
  }

  GraphMinimax solve() {
    std::ranges::stable_sort(ends_, std::greater(),
                             [&](Node end) { return std::abs(graph_.results[end]); });
    settle_wins_of(Side::first);
    settle_wins_of(Side::second);
    GraphMinimax values;
    values.scores.reserve(graph_.size());
    for (const Entry& node : nodes_) values.scores.push_back(node.score);
    values.distances = distances(values.scores);
    return values;
  }

 private:
  // Side by side, since a parent is seldom in the cache.
  struct Entry {
    int score = 0;
    // How many more of its moves must be settled before it is. 0 once it is.
    std::uint32_t open_moves = 0;
  };

  // The winner needs one move into what is settled, and the loser must have no other. The largest
  // scores come first, so a position gets the most that the winner can force. One that neither side
  // settles keeps its 0.
  void settle_wins_of(Side winner) {
    for (Node node = 0; node < graph_.size(); ++node) {
      const auto moves = static_cast<std::uint32_t>(graph_.children_of(node).size());
      nodes_[node].open_moves = graph_.to_move[node] == winner ? std::min(moves, 1U) : moves;
    }
    for (const Node end : ends_) {
      const int score = graph_.results[end];
      if (score * view_sign(winner, Side::first) <= 0) continue;
      nodes_[end].score = score;
      queue_ = {end};
      spread(
          "finding the scores", [](Entry& /*parent*/, Node /*child*/) { return true; },
          [&](Node parent, Node /*child*/) { nodes_[parent].score = score; });
    }
  }

  // Over the moves that keep the score. Positions are settled by rising distance, so a winner gets
  // that of its first such move, and anyone else that of the last. A draw that is never settled can
  // go on for ever.
  LargeVector<int> distances(const LargeVector<int>& scores) {
    for (Node node = 0; node < graph_.size(); ++node) {
      const bool wins = scores[node] * view_sign(graph_.to_move[node], Side::first) > 0;
      const auto keeps = [&](Node child) { return scores[child] == scores[node]; };
      nodes_[node].open_moves = wins && !graph_.is_over(node)
                                    ? 1
                                    : std::ranges::count_if(graph_.children_of(node), keeps);
    }
    LargeVector<int> found(graph_.size(), endless_distance);
    for (const Node end : ends_) found[end] = 0;
    queue_ = ends_;
    done_ = 0;
    spread(
        "finding the distances",
        [&](Entry& parent, Node child) { return parent.score == nodes_[child].score; },
        [&](Node parent, Node child) { found[parent] = found[child] + 1; });
    return found;
  }

  // From the queue's positions back to all that they settle, breadth first.
  template <class Counts, class Settle>
  void spread(const char* stage, Counts counts, Settle settle) {
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      const Node child = queue_[next];
      for (const Node parent : parents_.of(child)) {
        Entry& entry = nodes_[parent];
        if (entry.open_moves == 0 || !counts(entry, child) || --entry.open_moves != 0) continue;
        settle(parent, child);
        queue_.push_back(parent);
      }
      if (++done_ % (1 << 14) != 0) continue;
      check_clock();
      progress_.update({stage, done_, graph_.size(), "positions"});
    }
  }

  const MoveGraph& graph_;
  Progress& progress_;
  const Parents parents_;
  LargeVector<Entry> nodes_;
  LargeVector<Node> ends_;
  LargeVector<Node> queue_;
  std::uint64_t done_ = 0;
};

}  // namespace

GraphMinimax solve_minimax(const MoveGraph& graph, Progress& progress) {
  return Retrograde(graph, progress).solve();
}

}  // namespace plybase
