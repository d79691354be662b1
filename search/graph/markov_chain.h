// How play ends when each move has a fixed chance: an absorbing Markov chain. Play that never ends
// is a draw.
#pragma once

#include "base/progress.h"
#include "games/values.h"
#include "search/graph/components.h"

namespace plybase {

class MarkovChain {
 public:
  // It refers to all three, so the chances may change between calls.
  MarkovChain(const MoveGraph& graph, MoveChances chances, Progress& progress)
      : graph_(graph), chances_(chances), progress_(progress), values_(graph.size()) {}

  // The components are those of these chances, and all else that they lead to is settled. Throws
  // LimitError for cycles that neither method below can settle.
  void settle(const Components& components);
  void settle(std::span<const Node> component);

  // For the first player.
  const LargeVector<RandomPlay>& values() const { return values_; }
  LargeVector<RandomPlay> take_values() { return std::move(values_); }

 private:
  // What a sweep shows of the play that has not ended yet.
  struct Rest {
    double most_chance = 0;
    // How far apart its outcomes can lie, as a share of their whole range.
    double spread = 1;

    double error() const { return most_chance * spread; }
  };

  RandomPlay mean_of_children(Node node, const LargeVector<RandomPlay>& values) const;
  void settle_cycles(std::span<const Node> component);
  void iterate(std::span<const Node> component, double largest_score);
  Rest sweep(std::span<const Node> component, double largest_score);

  const MoveGraph& graph_;
  MoveChances chances_;
  Progress& progress_;
  LargeVector<RandomPlay> values_;
  // What the last sweep has added to each value. 0 outside the component at hand.
  LargeVector<RandomPlay> gains_;
};

}  // namespace plybase
