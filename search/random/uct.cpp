#include "search/random/uct.h"

#include <algorithm>
#include <cmath>
#include <deque>

#include "base/memory_budget.h"
#include "base/request_clock.h"

namespace plybase {
namespace {

struct UctNode {
  Move move = pass_move;
  int visits = 0;
  // For the side that has made `move`.
  double rewards = 0;
  // Those that were tried, as a chain from the last to the first.
  int last_child = 0;
  int elder_sibling = 0;
  int children = 0;
};

class UctTree {
 public:
  UctTree(const Game& rules, const State& root, std::mt19937_64& random)
      : rules_(rules), root_(root), random_(random) {}

  void simulate() {
    State state = root_;
    path_.clear();
    for (int node = 0; node == 0 || nodes_[node].visits != 0;) {
      const MoveList moves = rules_.moves(state);
      if (moves.empty()) break;
      node = nodes_[node].children < moves.size() ? expand(node, moves) : select(node);
      path_.emplace_back(node, state.to_move);
      state = rules_.play(state, nodes_[node].move);
    }
    const int outcome = random_outcome(rules_, state, Side::first, random_);
    ++nodes_[0].visits;
    for (const auto& [node, mover] : path_) {
      ++nodes_[node].visits;
      nodes_[node].rewards += 0.5 + 0.5 * outcome * view_sign(mover, Side::first);
    }
    pacer_.add((path_.size() + max_cells) * rules_.work_per_move());
  }

  std::vector<Move> most_visited() const {
    std::vector<Move> best;
    for (int most = 0, child = nodes_[0].last_child; child != 0;
         child = nodes_[child].elder_sibling) {
      if (nodes_[child].visits > most) best.clear();
      most = std::max(most, nodes_[child].visits);
      if (nodes_[child].visits == most) best.push_back(nodes_[child].move);
    }
    std::ranges::sort(best);
    return best;
  }

 private:
  int expand(int node, const MoveList& moves) {
    std::vector<Move> untried(moves.begin(), moves.end());
    for (int child = nodes_[node].last_child; child != 0; child = nodes_[child].elder_sibling)
      std::erase(untried, nodes_[child].move);
    nodes_.push_back(
        {.move = untried[random_() % untried.size()], .elder_sibling = nodes_[node].last_child});
    ++nodes_[node].children;
    return nodes_[node].last_child = static_cast<int>(nodes_.size()) - 1;
  }

  // UCB1.
  int select(int node) const {
    const double spread = 2 * std::log(nodes_[node].visits);
    int best = 0;
    double highest = -1;
    for (int child = nodes_[node].last_child; child != 0; child = nodes_[child].elder_sibling) {
      const UctNode& one = nodes_[child];
      const double bound = one.rewards / one.visits + std::sqrt(spread / one.visits);
      if (bound > highest) best = child;
      highest = std::max(highest, bound);
    }
    return best;
  }

  const Game& rules_;
  State root_;
  std::mt19937_64& random_;
  std::deque<UctNode> nodes_{1};
  // Each node below the root, with the side that has moved there.
  std::vector<std::pair<int, Side>> path_;
  Pacer pacer_;
};

}  // namespace

int random_outcome(const Game& rules, State state, Side side, std::mt19937_64& random) {
  Repetitions repetitions(rules);
  Pacer pacer;
  for (MoveList moves = rules.moves(state); !moves.empty(); moves = rules.moves(state)) {
    state = rules.play(state, moves[static_cast<int>(random() % moves.size())]);
    repetitions.add(state);
    if (repetitions.end_the_game()) return 0;
    pacer.add(rules.work_per_move());
  }
  return sign(rules.final_score_for(side, state));
}

std::vector<Move> most_visited_moves(const Game& rules, const State& root, int simulations,
                                     std::mt19937_64& random) {
  MemoryClaim claim;
  claim.require(simulations * sizeof(UctNode), "the tree of the player mcts");
  UctTree tree(rules, root, random);
  for (int done = 0; done < simulations; ++done) tree.simulate();
  return tree.most_visited();
}

}  // namespace plybase
