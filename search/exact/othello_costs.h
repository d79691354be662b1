// Which of Othello's moves to search first. Any move that reaches the threshold settles a node, so
// the best is not the strongest, but the one whose proof is likely to be the smallest.
#pragma once

#include <cmath>

#include "search/exact/othello_estimate.h"

namespace plybase {

// Has no initialisers, so that an array of them costs nothing to make.
struct OthelloNode {
  Bits own;
  Bits other;
  Bits moves;
  // By how much the mover is likely to fall short of the threshold.
  int shortfall;
  // For its parent.
  int number;
  int cost;

  PLYBASE_INLINE bool expects_cut() const { return shortfall < 0; }
  // For a position after it that is not estimated: what one side proves, the other cannot.
  PLYBASE_INLINE int next_shortfall() const { return expects_cut() ? 0 : -1; }
};

// A cost is the logarithm of the work that a move takes, over its chance to succeed.
template <bool IsFast>
class OthelloCosts {
 public:
  // Of a move, which leads to a position where the opponent must be held down.
  struct Outlook {
    // By how much it is likely to pass the threshold.
    int margin;
    // If it does.
    int work;
  };

  OthelloCosts(const OthelloBoard& board, const OthelloEstimator<IsFast>& estimator)
      : board_(board), estimator_(estimator) {
    // The chance is a logistic curve of the margin.
    for (int i = 0; i < std::ssize(doubt_); ++i)
      doubt_[i] = static_cast<int>(70 * std::log1p(std::exp((reach + 4 - i) / 6.5)));
  }

  // The margin that has its effect on the work.
  PLYBASE_INLINE static int spare(int margin) {
    return std::clamp(margin, -4 * Nnue::unit, 40 * Nnue::unit);
  }

  PLYBASE_INLINE int doubt(int margin) const {
    return doubt_[reach + std::clamp(margin * 2 / Nnue::unit, -reach, reach - 1)];
  }
  PLYBASE_INLINE int cost(Outlook outlook) const { return outlook.work + doubt(outlook.margin); }

  // These are of the move that leads to this position, and must gain `needed`.
  PLYBASE_INLINE Outlook at_a_glance(Bits own, Bits other, Bits replies, int empties,
                                     int needed) const {
    const Nnue::Estimate estimate = estimator_.glance(own, other, replies, -needed);
    const int margin = -estimate.lead - needed;
    return {margin, estimate.work - relief(margin, empties)};
  }

  PLYBASE_INLINE Outlook after_rounds(Bits own, Bits other, Bits replies, int empties, int needed,
                                      int rounds) const {
    return IsFast ? walk_fast(own, other, replies, empties, needed, rounds)
                  : walk_plain(own, other, replies, empties, needed, rounds);
  }

  // Where every move is likely to fail, their order does not matter.
  PLYBASE_INLINE static bool is_worth_rating(const OthelloNode& node, int empties) {
    return node.shortfall < 6 * Nnue::unit || empties >= least_empties_always_rated;
  }

  // Sets the cost and the shortfall of children of the node.
  PLYBASE_INLINE void rate(const OthelloNode& node, std::span<OthelloNode*> children, int empties,
                           int needed, int earlier_best) const {
    const auto take = [&](OthelloNode & child, Outlook outlook) __attribute__((always_inline)) {
      child.shortfall = outlook.margin;
      // The network makes too little of few replies and of a wide margin.
      child.cost = cost(outlook) + 8 * count(child.moves) - spare(outlook.margin) / 4 -
                   (child.number == earlier_best ? handicap : 0);
    };
    int most_replies = max_cells;
    if (empties < least_empties_always_rated) {
      for (const OthelloNode* child : children)
        most_replies = std::min(most_replies, count(child->moves) + spare_replies);
    }
    int least = INT32_MAX;
    for (OthelloNode* child : children) {
      child->cost = unrated_cost + count(child->moves);
      if (count(child->moves) > most_replies && child->number != earlier_best) continue;
      take(*child, at_a_glance(child->own, child->other, child->moves, empties - 1, needed));
      least = std::min(least, child->cost);
    }
    if (empties < least_empties_looking_ahead || node.shortfall >= 5 * Nnue::unit) return;
    // Only the moves that are close to the cheapest get a closer look.
    const auto is_close = [&](const OthelloNode* child) {
      return child->cost <= least + closeness;
    };
    if (std::ranges::count_if(children, is_close) == 1) return;
    for (OthelloNode* child : children) {
      if (is_close(child)) {
        take(*child, looking_ahead(*child, empties - 1, needed));
      } else {
        child->cost += handicap;
      }
    }
  }

 private:
  // By the number of empty cells, from which on each aid pays for itself.
  static constexpr int least_empties_always_rated = 14;
  static constexpr int least_empties_looking_ahead = 16;
  static constexpr int least_empties_walked = 18;
  static constexpr int closeness = 9 * Nnue::work_unit / 4;
  static constexpr int handicap = 3 * Nnue::work_unit / 2;
  // In a small subtree, a move that leaves more replies than the fewest and these is seldom the
  // cheapest, and comes last.
  static constexpr int spare_replies = 2;
  static constexpr int unrated_cost = 1 << 20;
  // In half discs.
  static constexpr int reach = 128;

  PLYBASE_INLINE Outlook looking_ahead(const OthelloNode& child, int empties, int needed) const {
    constexpr int window = 8 * Nnue::unit;
    const Outlook glanced = at_a_glance(child.own, child.other, child.moves, empties, needed);
    if (child.moves == 0) return glanced;
    const int depth = std::min((empties + 1 - least_empties_looking_ahead) / 2 + 1, 7);
    const int margin = -needed - estimator_.estimate(child.own, child.other, child.moves, depth,
                                                     -needed - window, -needed + window);
    if (empties + 1 < least_empties_walked || margin < -6 * Nnue::unit)
      return {margin, glanced.work + relief(glanced.margin, empties) - relief(margin, empties)};
    const int rounds = std::min(1 + (empties + 1 - least_empties_walked) / 3, 3);
    return {margin,
            after_rounds(child.own, child.other, child.moves, empties, needed, rounds).work};
  }

  PLYBASE_INLINE int relief(int margin, int empties) const {
    return spare(margin) * estimator_.network().relief(empties) / (16 * Nnue::unit);
  }

  PLYBASE_FAST_TARGET Outlook walk_fast(Bits own, Bits other, Bits replies, int empties, int needed,
                                        int rounds) const {
    return walk(own, other, replies, empties, needed, rounds);
  }
  [[gnu::noinline]] Outlook walk_plain(Bits own, Bits other, Bits replies, int empties, int needed,
                                       int rounds) const {
    return walk(own, other, replies, empties, needed, rounds);
  }

  // Walks the first rounds of the proof itself: every reply, and the cheapest answer to each.
  PLYBASE_INLINE Outlook walk(Bits own, Bits other, Bits replies, int empties, int needed,
                              int rounds) const {
    float work = 0;
    int margin = INT32_MAX;
    for (const int reply : Cells(replies)) {
      const Position asked = board_.place({own, other}, reply);
      const Bits answers = board_.placements(asked.mover, asked.opponent);
      Position cheapest = asked.passed();
      Bits its_moves = 0;
      Outlook its{};
      int widest = INT32_MIN;
      if (answers == 0) {
        its_moves = board_.placements(cheapest.mover, cheapest.opponent);
        its = at_a_glance(cheapest.mover, cheapest.opponent, its_moves, empties - 1, needed);
      }
      int least = INT32_MAX;
      for (const int answer : Cells(answers)) {
        const Position next = board_.place(asked, answer);
        const Bits moves = board_.placements(next.mover, next.opponent);
        const Outlook outlook = at_a_glance(next.mover, next.opponent, moves, empties - 2, needed);
        widest = std::max(widest, outlook.margin);
        if (cost(outlook) >= least) continue;
        least = cost(outlook);
        cheapest = next;
        its_moves = moves;
        its = outlook;
      }
      if (rounds > 1 && its_moves != 0) {
        its.work = after_rounds(cheapest.mover, cheapest.opponent, its_moves,
                                empties - (answers == 0 ? 1 : 2), needed, rounds - 1)
                       .work;
      }
      margin = std::min(margin, std::max(widest, its.margin));
      work += std::exp(static_cast<float>(its.work + std::min(doubt(its.margin) / 2, 90)) /
                       Nnue::work_unit);
    }
    return {margin, static_cast<int>(Nnue::work_unit * std::log(work))};
  }

  const OthelloBoard& board_;
  const OthelloEstimator<IsFast>& estimator_;
  // By the margin over the threshold.
  std::array<int, 2 * reach> doubt_{};
};

}  // namespace plybase
