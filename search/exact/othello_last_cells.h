// The end of Othello's null-window search, where a table would cost more than it saves.
//
// Most positions here are far from the threshold: 97 in 100 cut nodes are settled by their first
// move. So a node that is expected to fail ranks nothing, and one that is expected to cut only
// looks for the move that leaves the smallest proof.
#pragma once

#include "search/exact/othello_board.h"
#include "search/exact/othello_lines.h"
#include "search/exact/prover.h"

namespace plybase {

constexpr int beyond_all_outcomes = 8191;

template <bool IsFast, bool HasUsualLines>
class OthelloLastCells {
 public:
  static constexpr int most_empties = 8;

  OthelloLastCells(const Rules& rules, const OthelloBoard& board)
      : board_(board),
        lines_(rules.geometry()),
        cells_(rules.geometry().cells()),
        way_(rules.variant().is_misere ? -1 : 1),
        empty_unit_(rules.variant().empties_go_to_winner ? outcome_unit + 1 : 1) {
    for (int lead = -cells_; lead <= cells_; ++lead)
      last_outcomes_[max_cells + lead] = outcome(lead, (cells_ + lead) % 2);
  }

  PLYBASE_INLINE Bits flips(Bits own, Bits other, int cell) const {
    return lines_.has_quick_flips() ? lines_.flips(own, other, cell)
                                    : board_.flips(own, other, cell);
  }

  PLYBASE_INLINE int finished(Bits own, Bits other, int empties) const {
    return outcome(count(own) - count(other), empties);
  }

  // Stability cutoff: discs that can never be flipped still count against the mover at the end, so
  // they bound its outcome. They are looked for only as long as enough are left to keep it below
  // the threshold.
  PLYBASE_INLINE int stability_bound(Bits own, Bits other, int empties, int threshold) const {
    const Bits against = way_ > 0 ? other : own;
    const int least = (cells_ * outcome_unit - threshold) / (2 * outcome_unit) + 1;
    if (count(against) < least) return beyond_all_outcomes;
    return most_outcome(count(board_.stable(against, board_.cells() ^ (own | other), least)),
                        empties);
  }

  // Fastest first, for the move to `cell` that leaves the mover `discs`: low mobility for the
  // opponent, no corner for it, low potential mobility, and the last move of a region.
  PLYBASE_INLINE int mobility_cost(int cell, Bits discs, Bits replies, Bits empty, Bits odd) const {
    const int corners =
        4 * count(replies & board_.corners()) - 2 * count(bit(cell) & board_.corners());
    return 4 * count(replies) + way_ * corners + count(board_.frontier(discs, empty ^ bit(cell))) +
           2 * is_any(board_.around(cell) & empty) + is_any(bit(cell) & ~odd);
  }

  // As Prover::null_window_search(), but also for a finished position. `moves` are the mover's.
  template <int Empties = most_empties>
  PLYBASE_INLINE int search(Bits own, Bits other, Bits moves, int empties, int threshold,
                            bool expects_cut) const {
    const Bits empty = board_.cells() ^ (own | other);
    if constexpr (Empties == 1) {
      return empty == 0 ? finished(own, other, 0) : last_cell(own, other, std::countr_zero(empty));
    } else {
      if (empties < Empties)
        return search<Empties - 1>(own, other, moves, empties, threshold, expects_cut);
      const Bits odd = board_.odd_quarters(empty);
      const Bits cells = cells_to_try<Empties>(moves, empty);
      return expects_cut ? node<Empties, true>(own, other, cells, odd, threshold)
                         : node<Empties, false>(own, other, cells, odd, threshold);
    }
  }

 private:
  // By the number of empty cells, from which on each aid pays for itself.
  static constexpr int least_empties_bounded = 5;
  static constexpr int least_empties_with_moves = 6;
  static constexpr int least_empties_with_frontier = 7;

  PLYBASE_INLINE static int is_any(Bits cells) { return static_cast<int>(cells != 0); }

  PLYBASE_INLINE int outcome(int lead, int empties) const {
    return way_ * (lead * outcome_unit + sign(lead) * empties * empty_unit_);
  }

  // For the mover, if so many discs count against it at the end.
  PLYBASE_INLINE int most_outcome(int discs, int empties) const {
    const int score = cells_ - 2 * discs;
    return score * outcome_unit + (score > 0 && empty_unit_ > 1 ? empties : 0);
  }

  PLYBASE_INLINE int last_cell(Bits own, Bits other, int cell) const {
    const auto [gain, loss] = lines_.has_last_flips()
                                  ? lines_.last_flips(own, cell)
                                  : std::pair(count(board_.flips(own, other, cell)),
                                              count(board_.flips(other, own, cell)));
    const int lead = 2 * count(own) + 1 - cells_;
    return last_outcomes_[max_cells + lead + (gain != 0 ? 2 * gain + 1 : -2 * loss - is_any(loss))];
  }

  // Near the end these are all the empty cells. They are handed down, since finding them from the
  // discs would make each move wait for the flips of the one before.
  template <int Empties>
  PLYBASE_INLINE static Bits cells_to_try(Bits moves, Bits empty) {
    return Empties >= least_empties_with_moves ? moves : empty;
  }

  // `cells` are those to try. Below `least_empties_with_moves` it expects nothing.
  template <int Empties, bool ExpectsCut>
  PLYBASE_INLINE int node(Bits own, Bits other, Bits cells, Bits odd, int threshold) const {
    if constexpr (Empties == 1) {
      return last_cell(own, other, __builtin_ctzll(cells));
    } else if constexpr (Empties == 2) {
      return try_cells<Empties>(own, other, cells, odd, threshold);
    } else if constexpr (IsFast) {
      return node_fast<Empties, ExpectsCut>(own, other, cells, odd, threshold);
    } else {
      return node_plain<Empties, ExpectsCut>(own, other, cells, odd, threshold);
    }
  }
  template <int Empties, bool ExpectsCut>
  PLYBASE_FAST_TARGET int node_fast(Bits own, Bits other, Bits cells, Bits odd,
                                    int threshold) const {
    return expand<Empties, ExpectsCut>(own, other, cells, odd, threshold);
  }
  template <int Empties, bool ExpectsCut>
  [[gnu::noinline]] int node_plain(Bits own, Bits other, Bits cells, Bits odd,
                                   int threshold) const {
    return expand<Empties, ExpectsCut>(own, other, cells, odd, threshold);
  }

  template <int Empties, bool ExpectsCut>
  PLYBASE_INLINE int expand(Bits own, Bits other, Bits cells, Bits odd, int threshold) const {
    // With the most empty cells, the parent has tried this.
    if constexpr (!ExpectsCut && Empties >= least_empties_bounded && Empties < most_empties) {
      if (const int bound = stability_bound(own, other, Empties, threshold); bound < threshold)
        return bound;
    }
    if constexpr (Empties < least_empties_with_moves) {
      return try_cells<Empties>(own, other, cells, odd, threshold);
    } else if (cells == 0) {
      const Bits replies = board_.placements(other, own);
      return replies == 0 ? finished(own, other, Empties)
                          : -node<Empties, !ExpectsCut>(other, own, replies, odd, 1 - threshold);
    } else if constexpr (ExpectsCut) {
      return try_cheapest_move<Empties>(own, other, cells, odd, threshold);
    } else {
      return try_all_moves<Empties>(own, other, cells, odd, threshold);
    }
  }

  // Here it is quicker to let the processor guess whether a cell is a move than to wait for the
  // moves. One of an odd quarter comes first.
  template <int Empties>
  PLYBASE_INLINE int try_cells(Bits own, Bits other, Bits empty, Bits odd, int threshold) const {
    for (int view = 1;; view = -1, threshold = 1 - threshold) {
      int best = -beyond_all_outcomes;
      Bits rest = empty;
#pragma GCC unroll 5
      for (int i = 0; i < Empties; ++i) {
        const bool may_be_odd = i == 0 && Empties > 2 && (Empties % 2 != 0 || (rest & odd) != 0);
        const int cell = __builtin_ctzll(may_be_odd ? rest & odd : rest);
        rest ^= bit(cell);
        if ((board_.around(cell) & other) == 0) continue;
        const Bits flipped = flips(own, other, cell);
        if (flipped == 0) continue;
        best = std::max(best, -node<Empties - 1, false>(other ^ flipped, own | flipped | bit(cell),
                                                        empty ^ bit(cell),
                                                        odd ^ board_.quarter(cell), 1 - threshold));
        if (best >= threshold) return view * best;
      }
      if (best != -beyond_all_outcomes) return view * best;
      if (view < 0) return -finished(own, other, Empties);
      std::swap(own, other);
    }
  }

  // And then, if that has failed, the cheapest of the rest.
  template <int Empties>
  PLYBASE_INLINE int try_cheapest_move(Bits own, Bits other, Bits moves, Bits odd,
                                       int threshold) const {
    const Bits empty = board_.cells() ^ (own | other);
    std::array<Bits, max_cells> flipped;
    std::array<Bits, max_cells> replies;
    int least = INT32_MAX;
    for (const int cell : Cells(moves)) {
      flipped[cell] = flips(own, other, cell);
      const Bits discs = own | flipped[cell] | bit(cell);
      replies[cell] = board_.placements(other ^ flipped[cell], discs);
      const int cost = Empties >= least_empties_with_frontier
                           ? mobility_cost(cell, discs, replies[cell], empty, odd)
                           : 2 * count(replies[cell]) + is_any(board_.around(cell) & empty) -
                                 count(bit(cell) & board_.corners());
      least = std::min(least, cost * max_cells + cell);
    }
    const int cell = least & (max_cells - 1);
    const int value =
        -node<Empties - 1, false>(other ^ flipped[cell], own | flipped[cell] | bit(cell),
                                  cells_to_try<Empties - 1>(replies[cell], empty ^ bit(cell)),
                                  odd ^ board_.quarter(cell), 1 - threshold);
    if (value >= threshold || moves == bit(cell)) return value;
    return std::max(value, node<Empties, true>(own, other, moves ^ bit(cell), odd, threshold));
  }

  template <int Empties>
  PLYBASE_INLINE int try_all_moves(Bits own, Bits other, Bits moves, Bits odd,
                                   int threshold) const {
    int best = -beyond_all_outcomes;
    const Bits empty = board_.cells() ^ (own | other);
    for (const int cell : Cells(moves)) {
      const Bits flipped = flips(own, other, cell);
      const Bits discs = own | flipped | bit(cell);
      const Bits cells = Empties > least_empties_with_moves
                             ? board_.placements(other ^ flipped, discs)
                             : empty ^ bit(cell);
      best = std::max(best, -node<Empties - 1, true>(other ^ flipped, discs, cells,
                                                     odd ^ board_.quarter(cell), 1 - threshold));
      if (best >= threshold) break;
    }
    return best;
  }

  const OthelloBoard& board_;
  OthelloLines<IsFast, HasUsualLines> lines_;
  int cells_;
  // -1 where the fewer discs win.
  int way_;
  // What each empty cell adds to the outcome of the side with more discs, before `way_`.
  int empty_unit_;
  // By the lead, in a game that ends on a full board or one cell before.
  std::array<int, 2 * max_cells + 1> last_outcomes_{};
};

}  // namespace plybase
