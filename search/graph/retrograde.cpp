#include "search/graph/retrograde.h"

#include <algorithm>
#include <atomic>

#include "base/request_clock.h"

namespace plybase {
namespace {

class Retrograde {
 public:
  Retrograde(const ParentLists& parents, LargeVector<Standing>& nodes, Progress& progress,
             const Workers& workers)
      : parents_(parents), nodes_(nodes), progress_(progress), workers_(workers) {}

  // The largest margins come first, and within one the shortest games. So a winner is settled by
  // its first move into what is settled, and anyone else by the last, with just the score and the
  // distance that it prefers. What is never settled is a draw that can go on for ever.
  void run() {
    LargeVector<Node> ends;
    for (Node node = 0; node < nodes_.size(); ++node) {
      if (nodes_[node].is_settled()) ends.push_back(node);
    }
    const auto margin = [&](Node end) { return std::abs(nodes_[end].score); };
    std::ranges::stable_sort(ends, std::greater(), margin);
    for (auto first = ends.begin(); first != ends.end();) {
      const auto last =
          std::find_if(first, ends.end(), [&](Node end) { return margin(end) != margin(*first); });
      std::vector<Node> front(first, last);
      first = last;
      while (!front.empty()) front = step_back(front);
    }
  }

 private:
  static constexpr std::size_t nodes_per_task = 2048;

  std::vector<Node> step_back(std::span<const Node> front) {
    std::vector<Node> next;
    std::mutex lock;
    for (std::span<const Node> part; !front.empty(); front = front.subspan(part.size())) {
      part = front.first(std::min(front.size(), 64 * nodes_per_task * workers_.count));
      if (part.size() <= nodes_per_task) {
        settle_parents(part, next);
      } else {
        workers_.run((part.size() - 1) / nodes_per_task + 1, [&](std::size_t task) {
          const std::span<const Node> rest = part.subspan(task * nodes_per_task);
          std::vector<Node> found;
          settle_parents(rest.first(std::min(rest.size(), nodes_per_task)), found);
          const std::scoped_lock held(lock);
          next.insert(next.end(), found.begin(), found.end());
        });
      }
      done_ += part.size();
      if (done_ >> 14 == (done_ - part.size()) >> 14) continue;
      check_clock();
      progress_.update({"finding the scores", done_, nodes_.size(), "positions"});
    }
    return next;
  }

  void settle_parents(std::span<const Node> children, std::vector<Node>& found) {
    for (std::size_t at = 0; at < children.size(); ++at) {
      if (at + 12 < children.size()) {
        // Each needs what the one before it has fetched.
        parents_.prefetch_place(children[at + 12]);
        prefetch_far(&nodes_[children[at + 12]]);
        prefetch_far(parents_.of(children[at + 7]).data());
        for (const Edge parent : parents_.of(children[at + 2]))
          prefetch_far(&nodes_[parent.node()]);
      }
      const int score = nodes_[children[at]].score;
      const std::uint32_t later =
          std::atomic_ref(nodes_[children[at]].count).load(std::memory_order_relaxed) + 1;
      for (const Edge parent : parents_.of(children[at])) {
        const int worth = parent.passes_turn() ? -score : score;
        if (!close_move(nodes_[parent.node()].count, worth > 0, later)) continue;
        nodes_[parent.node()].score = worth;
        found.push_back(parent.node());
      }
    }
  }

  // Returns whether that has settled the position.
  bool close_move(std::uint32_t& count, bool wins, std::uint32_t when_settled) const {
    const std::atomic_ref shared(count);
    for (std::uint32_t open = shared.load(std::memory_order_relaxed); open < Standing::settled;) {
      const std::uint32_t left = wins || open == 1 ? when_settled : open - 1;
      if (workers_.count == 1) shared.store(left, std::memory_order_relaxed);
      if (workers_.count == 1 ||
          shared.compare_exchange_weak(open, left, std::memory_order_relaxed))
        return left == when_settled;
    }
    return false;
  }

  const ParentLists& parents_;
  LargeVector<Standing>& nodes_;
  Progress& progress_;
  const Workers& workers_;
  std::uint64_t done_ = 0;
};

}  // namespace

void settle_all(const ParentLists& parents, LargeVector<Standing>& nodes, Progress& progress,
                const Workers& workers) {
  Retrograde(parents, nodes, progress, workers).run();
}

LargeVector<Standing> solve_minimax(const MoveGraph& graph, Progress& progress,
                                    const Workers& workers) {
  LargeVector<Standing> nodes;
  nodes.reserve(graph.size());
  for (Node node = 0; node < graph.size(); ++node) {
    nodes.push_back(
        graph.is_over(node)
            ? Standing::finished(graph.results[node] * view_sign(graph.to_move[node], Side::first))
            : Standing::open(graph.children_of(node).size()));
  }
  settle_all(ParentLists(graph, workers), nodes, progress, workers);
  return nodes;
}

}  // namespace plybase
