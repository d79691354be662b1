// Estimates of Othello positions, by the network and a shallow search over it.
#pragma once

#include "search/exact/nnue.h"
#include "search/exact/othello_board.h"

namespace plybase {

template <bool IsFast>
class OthelloEstimator {
 public:
  static constexpr int most = max_cells * Nnue::unit;

  OthelloEstimator(const OthelloBoard& board, const Nnue& network)
      : board_(board), network_(network) {}

  PLYBASE_INLINE const Nnue& network() const { return network_; }
  PLYBASE_INLINE Nnue::Estimate glance(Bits own, Bits other, Bits moves, int aim = 0) const {
    return network_.estimate(own, other, moves, board_.placements(other, own),
                             std::min(count(board_.cells() ^ (own | other)), Nnue::most_empties),
                             aim);
  }

  // The mover's final lead in parts of a disc, by alpha-beta to the depth. `moves` are the mover's.
  PLYBASE_INLINE int estimate(Bits own, Bits other, Bits moves, int depth, int alpha = -most,
                              int beta = most) const {
    if (depth == 0) return glance(own, other, moves).lead;
    return IsFast ? search_fast(own, other, moves, depth, alpha, beta)
                  : search_plain(own, other, moves, depth, alpha, beta);
  }

 private:
  PLYBASE_FAST_TARGET int search_fast(Bits own, Bits other, Bits moves, int depth, int alpha,
                                      int beta) const {
    return search(own, other, moves, depth, alpha, beta);
  }
  [[gnu::noinline]] int search_plain(Bits own, Bits other, Bits moves, int depth, int alpha,
                                     int beta) const {
    return search(own, other, moves, depth, alpha, beta);
  }

  PLYBASE_INLINE int search(Bits own, Bits other, Bits moves, int depth, int alpha,
                            int beta) const {
    if (moves == 0) {
      const Bits replies = board_.placements(other, own);
      return replies == 0 ? (count(own) - count(other)) * Nnue::unit
                          : -estimate(other, own, replies, depth, -beta, -alpha);
    }
    struct Child {
      Bits own;
      Bits other;
      Bits moves;
      int first_look;
    };
    std::array<Child, max_cells> children;
    int size = 0;
    int best = -most;
    for (const int cell : Cells(moves)) {
      const Bits flips = board_.flips(own, other, cell);
      Child child{other ^ flips, own | flips | bit(cell)};
      child.moves = board_.placements(child.own, child.other);
      child.first_look = -estimate(child.own, child.other, child.moves, 0);
      if (depth == 1 && (best = std::max(best, child.first_look)) >= beta) break;
      int place = depth == 1 ? 0 : size++;
      for (; place > 0 && children[place - 1].first_look < child.first_look; --place)
        children[place] = children[place - 1];
      children[place] = child;
    }
    for (int i = 0; i < size && best < beta; ++i) {
      best = std::max(best, -estimate(children[i].own, children[i].other, children[i].moves,
                                      depth - 1, -beta, -std::max(alpha, best)));
    }
    return best;
  }

  const OthelloBoard& board_;
  const Nnue& network_;
};

}  // namespace plybase
