// The end of Othello's null-window search, where a table would cost more than it saves. The time
// here goes to branches that the processor cannot foresee, so work is done in vain to avoid them.
#pragma once

#include "search/exact/othello_board.h"
#include "search/exact/othello_lines.h"
#include "search/exact/prover.h"

namespace plybase {

constexpr int beyond_all_outcomes = 8191;

template <bool IsFast>
class OthelloLastCells {
 public:
  static constexpr int most_empties = 8;

  OthelloLastCells(const Rules& rules, const OthelloBoard& board)
      : board_(board),
        lines_(rules.geometry()),
        cells_(rules.geometry().cells()),
        way_(rules.variant().is_misere ? -1 : 1),
        empty_unit_(rules.variant().empties_go_to_winner ? outcome_unit + 1 : 1) {}

  PLYBASE_INLINE Bits flips(Bits own, Bits other, int cell) const {
    return lines_.has_quick_flips() ? lines_.flips(own, other, cell)
                                    : board_.flips(own, other, cell);
  }

  PLYBASE_INLINE int finished(Bits own, Bits other, int empties) const {
    return outcome(count(own) - count(other), empties);
  }

  // Stability cutoff: discs that can never be flipped still count against the mover at the end, so
  // they bound its outcome. They are looked for only if they could keep it below the threshold.
  PLYBASE_INLINE int stability_bound(Bits own, Bits other, int empties, int threshold) const {
    const Bits against = way_ > 0 ? other : own;
    if (most_outcome(count(against), empties) >= threshold) return beyond_all_outcomes;
    return most_outcome(count(board_.stable(against, board_.cells() ^ (own | other))), empties);
  }

  // Fastest first, for the move to `cell` that leaves the mover `discs`: low mobility for the
  // opponent, no corner for it, low potential mobility, and the last move of a region.
  PLYBASE_INLINE int mobility_cost(int cell, Bits discs, Bits replies, Bits empty, Bits odd) const {
    const int corners =
        4 * count(replies & board_.corners()) - 2 * count(bit(cell) & board_.corners());
    return 4 * count(replies) + way_ * corners + count(board_.frontier(discs, empty ^ bit(cell))) +
           2 * is_any(board_.around(cell) & empty) + is_any(bit(cell) & ~odd);
  }

  // As Prover::null_window_search(), but also for a finished position.
  template <int Empties = most_empties>
  PLYBASE_INLINE int search(Bits own, Bits other, int empties, int threshold) const {
    const Bits empty = board_.cells() ^ (own | other);
    if constexpr (Empties == 1) {
      return empty == 0 ? finished(own, other, 0) : last_cell(own, other, std::countr_zero(empty));
    } else {
      if (empties < Empties) return search<Empties - 1>(own, other, empties, threshold);
      return node<Empties>(own, other, empty, board_.odd_quarters(empty), threshold);
    }
  }

 private:
  // By the number of empty cells, from which on each aid to the order of moves pays for itself.
  static constexpr int least_empties_counting_replies = 6;
  static constexpr int least_empties_with_frontier = 7;

  PLYBASE_INLINE static int is_any(Bits cells) { return static_cast<int>(cells != 0); }
  PLYBASE_INLINE static int pick(int takes_first, int first, int second) {
    return second ^ ((first ^ second) & -takes_first);
  }
  PLYBASE_INLINE static Bits preferring(Bits moves, Bits liked) {
    return moves & (liked | static_cast<Bits>(is_any(moves & liked) - 1));
  }

  PLYBASE_INLINE int outcome(int lead, int empties) const {
    return way_ * (lead * outcome_unit + sign(lead) * empties * empty_unit_);
  }

  // For the mover, if so many discs count against it at the end.
  PLYBASE_INLINE int most_outcome(int discs, int empties) const {
    const int score = cells_ - 2 * discs;
    return score * outcome_unit +
           pick(static_cast<int>(score > 0) & static_cast<int>(empty_unit_ > 1), empties, 0);
  }

  PLYBASE_INLINE int last_cell(Bits own, Bits other, int cell) const {
    const auto [gain, loss] = lines_.has_last_flips()
                                  ? lines_.last_flips(own, cell)
                                  : std::pair(count(board_.flips(own, other, cell)),
                                              count(board_.flips(other, own, cell)));
    const int lead = 2 * count(own) + 1 - cells_;
    return pick(is_any(gain | loss),
                outcome(lead + pick(is_any(gain), 2 * gain + 1, -2 * loss - 1), 0),
                outcome(lead, 1));
  }

  // Both moves are played out, legal or not.
  PLYBASE_INLINE int last_two(Bits own, Bits other, Bits empty) const {
    const int one = std::countr_zero(empty);
    const int two = std::countr_zero(empty & (empty - 1));
    const auto reply = [&](Bits discs, int cell, int last) __attribute__((always_inline)) {
      return pick(is_any(discs), last_cell(other ^ discs, own | discs | bit(cell), last),
                  beyond_all_outcomes);
    };
    for (int view = 1;; view = -1) {
      const Bits first = flips(own, other, one);
      const Bits second = flips(own, other, two);
      if ((first | second) != 0)
        return -view * std::min(reply(first, one, two), reply(second, two, one));
      if (view < 0) return -finished(own, other, 2);
      std::swap(own, other);
    }
  }

  template <int Empties>
  PLYBASE_INLINE int node(Bits own, Bits other, Bits empty, Bits odd, int threshold) const {
    if constexpr (Empties == 2) {
      return last_two(own, other, empty);
    } else if constexpr (IsFast) {
      return node_fast<Empties>(own, other, empty, odd, threshold);
    } else {
      return node_plain<Empties>(own, other, empty, odd, threshold);
    }
  }
  template <int Empties>
  PLYBASE_FAST_TARGET int node_fast(Bits own, Bits other, Bits empty, Bits odd,
                                    int threshold) const {
    return try_moves<Empties>(own, other, empty, odd, threshold);
  }
  template <int Empties>
  [[gnu::noinline]] int node_plain(Bits own, Bits other, Bits empty, Bits odd,
                                   int threshold) const {
    return try_moves<Empties>(own, other, empty, odd, threshold);
  }

  // Ranks rise in the order of the moves, end in their cell, and are above 0.
  template <int Empties>
  PLYBASE_INLINE unsigned rank_of(Bits own, Bits other, Bits empty, Bits odd, int cell,
                                  Bits flipped) const {
    constexpr int least_cost = -32;
    constexpr int illegal = 1024;
    const Bits discs = own | flipped | bit(cell);
    const Bits replies = board_.placements(other ^ flipped, discs);
    const int cost = Empties >= least_empties_with_frontier
                         ? mobility_cost(cell, discs, replies, empty, odd)
                         : 2 * count(replies) + is_any(board_.around(cell) & empty) -
                               count(bit(cell) & board_.corners());
    return pick(is_any(flipped), cost - least_cost, illegal) * max_cells + cell;
  }

  template <int Empties>
  PLYBASE_INLINE int try_moves(Bits own, Bits other, Bits empty, Bits odd, int threshold) const {
    std::array<int, Empties> cells;
    Bits loose = 0;
    Bits rest = empty;
#pragma GCC unroll 8
    for (int& cell : cells) {
      cell = std::countr_zero(rest);
      rest &= rest - 1;
      loose |= board_.in_reach(cell);
    }
    // The discs that no empty cell can reach bound the outcome on both sides.
    const auto most_against = [&](Bits discs) __attribute__((always_inline)) {
      return most_outcome(count(discs & ~loose), Empties);
    };
    const int most = most_against(way_ > 0 ? other : own);
    const int least = -most_against(way_ > 0 ? own : other);
    if (((most - threshold) | (threshold - 1 - least)) < 0) return most < threshold ? most : least;

    // With one more empty cell the parent has tried this, and with fewer it does not pay.
    if constexpr (Empties == most_empties - 1) {
      if (const int bound = stability_bound(own, other, Empties, threshold); bound < threshold)
        return bound;
    }

    constexpr bool is_ranked = Empties >= least_empties_counting_replies;
    std::array<Bits, max_cells> flipped;
    std::array<unsigned, Empties> ranks;
    Bits moves = 0;
    Bits beside_empty = 0;
#pragma GCC unroll 8
    for (int i = 0; i < Empties; ++i) {
      const int cell = cells[i];
      flipped[cell] = flips(own, other, cell);
      moves |= static_cast<Bits>(is_any(flipped[cell])) << cell;
      beside_empty |= board_.around(cell);
      if constexpr (is_ranked)
        ranks[i] = rank_of<Empties>(own, other, empty, odd, cell, flipped[cell]);
    }
    if (moves == 0) {
      return board_.placements(other, own) == 0
                 ? finished(own, other, Empties)
                 : -node<Empties>(other, own, empty, odd, 1 - threshold);
    }

    int best = -beyond_all_outcomes;
    for (unsigned rank = 0; moves != 0;) {
      int cell = 0;
      if constexpr (is_ranked) {
        // Those that have been tried wrap around.
        unsigned step = UINT32_MAX;
        for (const unsigned other_rank : ranks) step = std::min(step, other_rank - rank - 1);
        rank += step + 1;
        cell = static_cast<int>(rank % max_cells);
      } else {
        cell = std::countr_zero(
            preferring(preferring(preferring(moves, ~beside_empty), odd), board_.corners()));
      }
      best = std::max(
          best, -node<Empties - 1>(other ^ flipped[cell], own | flipped[cell] | bit(cell),
                                   empty ^ bit(cell), odd ^ board_.quarter(cell), 1 - threshold));
      moves = (moves ^ bit(cell)) & std::int64_t{best - threshold} >> 63;
    }
    return best;
  }

  const OthelloBoard& board_;
  OthelloLines<IsFast> lines_;
  int cells_;
  // -1 where the fewer discs win.
  int way_;
  // What each empty cell adds to the outcome of the side with more discs, before `way_`.
  int empty_unit_;
};

}  // namespace plybase
