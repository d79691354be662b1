// Which of Othello's moves to search first. Any move that reaches the threshold settles a node, so
// the best is not the strongest, but the one whose proof is likely to be the smallest.
#pragma once

#include <cmath>

#include "search/exact/othello_estimate.h"

namespace plybase {

// A cost is 64 times the logarithm of the work that a move takes, over its chance to succeed.
template <bool IsFast>
class OthelloCosts {
 public:
  OthelloCosts(const OthelloBoard& board, const OthelloEstimator<IsFast>& estimator)
      : board_(board), estimator_(estimator) {
    for (int i = 0; i < std::ssize(doubt_); ++i)
      doubt_[i] = static_cast<int>(64 * std::log1p(std::exp((reach - i) / 5.0)));
    for (int replies = 0; replies < std::ssize(breadth_); ++replies)
      breadth_[replies] = static_cast<int>(96 * std::log1p(replies));
  }

  // Of the move that leads to this position, from one with `empties` where it must gain `needed`.
  PLYBASE_INLINE int of(Bits own, Bits other, Bits replies, int empties, int needed) const {
    const int depth = std::clamp((empties - least_empties_looked_ahead + 2) / 2, 0, 6);
    const int margin =
        margin_of(-estimator_.estimate(own, other, replies, depth, -needed - 12 * Nnue::unit,
                                       -needed + 8 * Nnue::unit),
                  needed);
    if (empties < least_empties_sized || replies == 0) return at_a_glance(margin, replies);
    if (margin < hopeless_margin) return hopeless_cost - margin;
    const int rounds = std::min(1 + (empties - least_empties_sized) / 3, 3);
    return doubt_[reach + margin] + size_any(own, other, replies, needed, rounds);
  }

 private:
  static constexpr int least_empties_looked_ahead = 15;
  static constexpr int least_empties_sized = 17;
  // Margins are in half discs.
  static constexpr int reach = 128;
  static constexpr int hopeless_margin = -12;
  static constexpr int hopeless_cost = 5000;
  static constexpr int most_cost_of_answer = 600;
  static constexpr int cost_of_pass = 200;

  PLYBASE_INLINE static int margin_of(int lead, int needed) {
    return std::clamp((lead - needed) * 2 / Nnue::unit, -reach, reach - 1);
  }
  PLYBASE_INLINE int at_a_glance(int margin, Bits replies) const {
    return doubt_[reach + margin] * 5 / 8 + breadth_[count(replies)] - 2 * margin;
  }

  PLYBASE_INLINE int size_any(Bits own, Bits other, Bits replies, int needed, int rounds) const {
    return IsFast ? size_fast(own, other, replies, needed, rounds)
                  : size_plain(own, other, replies, needed, rounds);
  }
  PLYBASE_FAST_TARGET int size_fast(Bits own, Bits other, Bits replies, int needed,
                                    int rounds) const {
    return size(own, other, replies, needed, rounds);
  }
  [[gnu::noinline]] int size_plain(Bits own, Bits other, Bits replies, int needed,
                                   int rounds) const {
    return size(own, other, replies, needed, rounds);
  }

  // Walks the first rounds of the proof itself: every reply, and the cheapest answer to each.
  PLYBASE_INLINE int size(Bits own, Bits other, Bits replies, int needed, int rounds) const {
    float work = 0;
    for (const int reply : Cells(replies)) {
      const Position asked = after({own, other}, reply);
      const Bits answers = board_.placements(asked.mover, asked.opponent);
      int least = answers == 0 ? cost_of_pass : most_cost_of_answer;
      Position cheapest;
      int its_margin = 0;
      for (const int answer : Cells(answers)) {
        const Position next = after(asked, answer);
        const Bits moves = board_.placements(next.mover, next.opponent);
        const int margin =
            margin_of(-estimator_.estimate(next.mover, next.opponent, moves, 0), needed);
        if (at_a_glance(margin, moves) >= least) continue;
        least = at_a_glance(margin, moves);
        cheapest = next;
        its_margin = margin;
      }
      const Bits moves = rounds > 1 ? board_.placements(cheapest.mover, cheapest.opponent) : 0;
      if (moves != 0) {
        least = doubt_[reach + its_margin] / 2 +
                size_any(cheapest.mover, cheapest.opponent, moves, needed, rounds - 1);
      }
      work += std::exp(static_cast<float>(least) / 64);
    }
    return static_cast<int>(64 * std::log(work));
  }

  PLYBASE_INLINE Position after(Position position, int cell) const {
    const Bits flips = board_.flips(position.mover, position.opponent, cell);
    return {position.opponent ^ flips, position.mover | flips | bit(cell)};
  }

  const OthelloBoard& board_;
  const OthelloEstimator<IsFast>& estimator_;
  // By the margin over the threshold, and by the number of replies.
  std::array<int, 2 * reach> doubt_{};
  std::array<int, max_cells> breadth_{};
};

}  // namespace plybase
