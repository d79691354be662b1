// The null-window search for Othello on any board and with any rules option. Values are outcomes,
// as in prover.h.
#include <fmt/format.h>

#include <cmath>

#include "search/exact/othello_costs.h"
#include "search/exact/othello_lines.h"
#include "search/exact/prover.h"
#include "search/exact/transposition_table.h"

namespace plybase {
namespace {

constexpr int beyond_all = 8191;

// | best move, counted among the legal ones: 4 | upper bound: 14 | lower bound: 14 |
struct Entry {
  static constexpr int no_move = 15;

  int lower = -beyond_all;
  int upper = beyond_all;
  int move = no_move;

  PLYBASE_INLINE static Entry unpack(std::uint32_t data) {
    return {static_cast<int>(data & 16383) - beyond_all,
            beyond_all - static_cast<int>(data >> 14 & 16383), static_cast<int>(~data >> 28)};
  }
  // So that 0 unpacks to an entry that says nothing.
  PLYBASE_INLINE std::uint32_t pack() const {
    return (lower + beyond_all) | (beyond_all - upper) << 14 |
           (std::min(move, no_move) ^ 15U) << 28;
  }
  PLYBASE_INLINE static int of(Bits occupied, std::uint32_t /*data*/) {
    return max_cells - count(occupied);
  }
};

template <bool IsFast>
class OthelloProver final : public Prover {
 public:
  explicit OthelloProver(const Rules& rules)
      : board_(rules.geometry()),
        lines_(rules.geometry()),
        uses_lines_(OthelloLines::suits(rules.geometry())),
        cells_(rules.geometry().cells()),
        variant_(rules.variant()),
        unit_(variant_.is_misere ? -outcome_unit : outcome_unit),
        estimator_(board_, variant_.is_misere ? Nnue()
                                              : Nnue::fitted_to(fmt::format(
                                                    "othello-{}x{}", rules.geometry().width(),
                                                    rules.geometry().height()))),
        costs_(board_, estimator_) {}

  int null_window_search(Position position, int threshold, Worker& worker) override {
    const auto [own, other] = position;
    return search_any(own, other, board_.placements(own, other), cells_ - position.pieces(),
                      threshold, worker);
  }

  int guess(Position position) override {
    if (!estimator_.exists() || cells_ - position.pieces() > most_empties_estimated) return 0;
    const auto [own, other] = position;
    const int depth = std::clamp((cells_ - position.pieces() - 10) / 2, 0, 7);
    const double lead =
        estimator_.estimate(own, other, board_.placements(own, other), depth) / double{Nnue::unit};
    return static_cast<int>(std::lround(lead));
  }

  void grow_table(std::uint64_t bytes) override { table_.grow(bytes); }
  void clear_table(std::uint64_t bytes) override { table_.clear(bytes); }
  double least_seconds(int empties) const override {
    return std::pow(2.0, empties - (cells_ <= 40 ? 32 : 28));
  }
  double least_growth() const override { return cells_ <= 40 ? 1.65 : 2; }

 private:
  using Table = WideTranspositionTable<Entry>;
  // By the number of empty cells, from which on each aid pays for itself.
  static constexpr int least_empties_ordered = 7;
  static constexpr int least_empties_for_etc = 9;
  static constexpr int least_empties_estimated = 10;
  static constexpr int least_empties_shared = 12;
  // Beyond this the network was not fitted, and looking ahead would take too long between pauses.
  static constexpr int most_empties_estimated = 34;

  // Has no initialisers, so that an array of them costs nothing to make.
  struct Child {
    Bits own;
    Bits other;
    Bits moves;
    int number;
    int cost;
  };

  PLYBASE_INLINE Bits flips_of(Bits own, Bits other, int cell) const {
    return IsFast && uses_lines_ ? lines_.flips(own, other, cell) : board_.flips(own, other, cell);
  }
  PLYBASE_INLINE int last_flips(Bits own, Bits other, int cell) const {
    return IsFast && uses_lines_ ? lines_.last_flips(own, cell)
                                 : count(board_.flips(own, other, cell));
  }

  PLYBASE_INLINE int finished(Bits own, Bits other, int empties) const {
    int lead = count(own) - count(other);
    if (variant_.empties_go_to_winner) lead += sign(lead) * empties;
    return outcome_of(variant_.is_misere ? -lead : lead, empties);
  }

  PLYBASE_INLINE int last_cell(Bits own, Bits other, int cell) const {
    const int lead = 2 * count(own) + 1 - cells_;
    if (const int flips = last_flips(own, other, cell)) return (lead + 2 * flips + 1) * unit_;
    if (const int flips = last_flips(other, own, cell)) return (lead - 2 * flips - 1) * unit_;
    return finished(own, other, 1);
  }

  // The last few cells are tried as they come, odd quarters first, without listing the moves.
  template <int Empties>
  PLYBASE_INLINE int last_cells(Bits own, Bits other, Bits odd, int threshold) const {
    const Bits empty = board_.cells() ^ (own | other);
    for (int view = 1;; view = -1) {
      int best = -beyond_all;
      const Bits first = Empties == 2 ? empty : empty & odd;
      for (Bits some = first, rest = empty ^ first; (some | rest) != 0; some &= some - 1) {
        if (some == 0) some = std::exchange(rest, 0);
        const int cell = std::countr_zero(some);
        const Bits flips = flips_of(own, other, cell);
        if (flips == 0) continue;
        if constexpr (Empties == 2) {
          best = std::max(best, -last_cell(other ^ flips, own | flips | bit(cell),
                                           std::countr_zero(empty ^ bit(cell))));
        } else {
          best =
              std::max(best, -last_cells<Empties - 1>(other ^ flips, own | flips | bit(cell),
                                                      odd ^ board_.quarter(cell), 1 - threshold));
        }
        if (best >= threshold) break;
      }
      if (best != -beyond_all) return view * best;
      if (view < 0) return -finished(own, other, Empties);
      std::swap(own, other);
      threshold = 1 - threshold;
    }
  }

  // Stability cutoff: discs that can never be flipped still count against the mover at the end, so
  // they bound its score. They are looked for only if they could keep it below the threshold.
  PLYBASE_INLINE int stability_bound(Bits own, Bits other, int empties, int threshold) const {
    const Bits against = variant_.is_misere ? own : other;
    const auto most = [&](int discs) __attribute__((always_inline)) {
      const int score = cells_ - 2 * discs;
      return outcome_of(score, score > 0 && variant_.empties_go_to_winner ? empties : 0);
    };
    if (most(count(against)) >= threshold) return beyond_all;
    return most(count(board_.stable(against, board_.cells() ^ (own | other))));
  }

  PLYBASE_INLINE int search_any(Bits own, Bits other, Bits moves, int empties, int threshold,
                                Worker& worker) {
    if (empties >= least_empties_ordered) {
      return IsFast ? search_fast(own, other, moves, empties, threshold, worker)
                    : search_plain(own, other, moves, empties, threshold, worker);
    }
    return search_late_any(own, other, board_.odd_quarters(board_.cells() ^ (own | other)), empties,
                           threshold);
  }
  PLYBASE_INLINE int search_late_any(Bits own, Bits other, Bits odd, int empties,
                                     int threshold) const {
    return IsFast ? search_late_fast(own, other, odd, empties, threshold)
                  : search_late_plain(own, other, odd, empties, threshold);
  }

  PLYBASE_FAST_TARGET int search_fast(Bits own, Bits other, Bits moves, int empties, int threshold,
                                      Worker& worker) {
    return search(own, other, moves, empties, threshold, worker);
  }
  [[gnu::noinline]] int search_plain(Bits own, Bits other, Bits moves, int empties, int threshold,
                                     Worker& worker) {
    return search(own, other, moves, empties, threshold, worker);
  }
  PLYBASE_FAST_TARGET int search_late_fast(Bits own, Bits other, Bits odd, int empties,
                                           int threshold) const {
    return search_late(own, other, odd, empties, threshold);
  }
  [[gnu::noinline]] int search_late_plain(Bits own, Bits other, Bits odd, int empties,
                                          int threshold) const {
    return search_late(own, other, odd, empties, threshold);
  }

  // Here ordering costs more than it saves, so moves come by parity, and corners first.
  PLYBASE_INLINE int search_late(Bits own, Bits other, Bits odd, int empties, int threshold) const {
    if (empties == 0) return finished(own, other, 0);
    Bits moves = board_.placements(own, other);
    if (moves == 0) {
      if (board_.placements(other, own) == 0) return finished(own, other, empties);
      return -search_late_any(other, own, odd, empties, 1 - threshold);
    }
    int best = -beyond_all;
    do {
      Bits first = (moves & odd) != 0 ? moves & odd : moves;
      first = (first & board_.corners()) != 0 ? first & board_.corners() : first;
      const int cell = std::countr_zero(first);
      moves ^= bit(cell);
      const Bits flips = flips_of(own, other, cell);
      const Bits next_odd = odd ^ board_.quarter(cell);
      best = std::max(best, empties == 4 ? -last_cells<3>(other ^ flips, own | flips | bit(cell),
                                                          next_odd, 1 - threshold)
                                         : -search_late_any(other ^ flips, own | flips | bit(cell),
                                                            next_odd, empties - 1, 1 - threshold));
    } while (moves != 0 && best < threshold);
    return best;
  }

  // Fastest first, without the network: low mobility for the opponent, no corner for it, and low
  // potential mobility. An order of moves changes no value.
  PLYBASE_INLINE int mobility_cost(const Child& child, int cell, Bits odd) const {
    const Bits empty = board_.cells() ^ (child.own | child.other);
    const int corners = 16 * count(child.moves & board_.corners()) -
                        (has(board_.corners(), cell) ? 12 : 0) +
                        ((board_.around(cell) & board_.corners() & empty) != 0 ? 8 : 0);
    return 16 * count(child.moves) + 4 * count(board_.frontier(child.other, empty)) +
           (variant_.is_misere ? -corners : corners) - (has(odd, cell) ? 6 : 0);
  }

  PLYBASE_INLINE bool is_estimated(int empties) const {
    return empties >= least_empties_estimated && empties <= most_empties_estimated &&
           estimator_.exists();
  }

  // Returns their number. An estimate is dear, so it waits until the table has had its say.
  PLYBASE_INLINE int list_children(Bits own, Bits other, Bits moves, int empties,
                                   Child* children) const {
    const bool waits = is_estimated(empties);
    const Bits odd = waits ? 0 : board_.odd_quarters(board_.cells() ^ (own | other));
    int count = 0;
    for (const int cell : Cells(moves)) {
      const Bits flips = flips_of(own, other, cell);
      Child& child = children[count];
      child.own = other ^ flips;
      child.other = own | flips | bit(cell);
      if (empties > least_empties_ordered) table_.prefetch(Table::key_of(child.own, child.other));
      child.moves = board_.placements(child.own, child.other);
      child.number = count++;
      child.cost = waits ? 0 : mobility_cost(child, cell, odd);
    }
    return count;
  }

  PLYBASE_INLINE void sort_by_cost(Child** order, int count, int empties, int threshold,
                                   int earlier_best) const {
    const bool estimates = is_estimated(empties);
    for (int i = 0; i < count; ++i) {
      Child* child = order[i];
      if (estimates)
        child->cost = costs_.of(child->own, child->other, child->moves, empties,
                                threshold * Nnue::unit / outcome_unit);
      if (child->number == earlier_best) child->cost -= estimates ? 300 : 1000;
      int place = i;
      for (; place > 0 && order[place - 1]->cost > child->cost; --place)
        order[place] = order[place - 1];
      order[place] = child;
    }
  }

  PLYBASE_INLINE int search(Bits own, Bits other, Bits moves, int empties, int threshold,
                            Worker& worker) {
    if (moves == 0) {
      const Bits replies = board_.placements(other, own);
      return replies == 0 ? finished(own, other, empties)
                          : -search_any(other, own, replies, empties, 1 - threshold, worker);
    }
    if (const int most = stability_bound(own, other, empties, threshold); most < threshold)
      return most;
    const Table::Key key = Table::key_of(own, other);
    worker.count_node();
    Entry entry = Entry::unpack(table_.find(key));
    if (entry.lower >= threshold) return entry.lower;
    if (entry.upper < threshold) return entry.upper;
    int best = -beyond_all;
    const auto settles = [&](const Child& child, int value) __attribute__((always_inline)) {
      best = std::max(best, value);
      if (value >= threshold) entry.move = child.number;
      return value >= threshold;
    };

    std::array<Child, max_cells> children;
    const int count = list_children(own, other, moves, empties, children.data());
    // Enhanced transposition cutoff: a child's stored bound holds for this node too, with no
    // search.
    std::array<Child*, max_cells> order;
    int open = 0;
    for (int i = 0; i < count && best < threshold; ++i) {
      const bool probes = empties >= least_empties_for_etc;
      Entry known = Entry::unpack(
          probes ? table_.find(Table::key_of(children[i].own, children[i].other)) : 0);
      if (probes)
        known.upper = std::min(known.upper, stability_bound(children[i].own, children[i].other,
                                                            empties - 1, 1 - threshold));
      if (-known.upper >= threshold || -known.lower < threshold) {
        settles(children[i], -known.upper >= threshold ? -known.upper : -known.lower);
      } else {
        order[open++] = &children[i];
      }
    }
    if (open > 1 && best < threshold)
      sort_by_cost(order.data(), open, empties, threshold, entry.move);

    const auto search_child = [&](const Child& child) __attribute__((always_inline)) {
      return settles(child, -search_any(child.own, child.other, child.moves, empties - 1,
                                        1 - threshold, worker));
    };
    if (best < threshold && worker.marks != nullptr && empties >= least_empties_shared) {
      search_with_others(
          *worker.marks, order.data(), open,
          [](const Child& child) { return Table::key_of(child.own, child.other).hash; },
          search_child,
          [&] {
            const int lower = Entry::unpack(table_.find(key)).lower;
            if (lower >= threshold) best = lower;
            return lower >= threshold;
          });
    } else {
      for (int i = 0; i < open && best < threshold; ++i) search_child(*order[i]);
    }
    (best >= threshold ? entry.lower : entry.upper) = best;
    table_.store(key, entry.pack());
    worker.finish_node(empties);
    return best;
  }

  OthelloBoard board_;
  OthelloLines lines_;
  bool uses_lines_;
  int cells_;
  Variant variant_;
  // What a disc of lead on a full board is worth.
  int unit_;
  OthelloEstimator<IsFast> estimator_;
  OthelloCosts<IsFast> costs_;
  Table table_;
};

}  // namespace

std::unique_ptr<Prover> make_othello_prover(const Rules& rules, bool may_use_fast_target) {
  if (may_use_fast_target && has_fast_target()) return std::make_unique<OthelloProver<true>>(rules);
  return std::make_unique<OthelloProver<false>>(rules);
}

}  // namespace plybase
