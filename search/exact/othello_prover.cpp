// The null-window search for Othello on any board and with any rules option. Values are outcomes,
// as in prover.h.
#include <cmath>

#include "search/exact/othello_costs.h"
#include "search/exact/othello_last_cells.h"
#include "search/exact/othello_patterns.h"
#include "search/exact/rank_sort.h"
#include "search/exact/shared_children.h"

namespace plybase {
namespace {

constexpr int beyond_all = beyond_all_outcomes;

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

template <bool IsFast, bool HasUsualLines = false>
class OthelloProver final : public Prover {
 public:
  OthelloProver(const Rules& rules, std::span<const std::byte> weights)
      : board_(rules.geometry()),
        last_cells_(rules, board_),
        cells_(rules.geometry().cells()),
        network_(othello_patterns(rules.geometry()), weights),
        estimator_(board_, network_),
        costs_(board_, estimator_) {}

  int null_window_search(Position position, int threshold, Worker& worker) override {
    const auto [own, other] = position;
    return search_any({own, other, board_.placements(own, other)}, cells_ - position.pieces(),
                      threshold, worker);
  }

  int guess(Position position) override {
    const int empties = cells_ - position.pieces();
    if (!is_estimated(empties - 1)) return 0;
    const auto [own, other] = position;
    // One thread does this, and a small board is soon solved.
    const int depth = std::clamp((empties - 10) * (cells_ <= 40 ? 2 : 3) / 4, 0, 10);
    const double lead =
        estimator_.estimate(own, other, board_.placements(own, other), depth) / double{Nnue::unit};
    return static_cast<int>(std::lround(lead));
  }

  void grow_table(std::uint64_t bytes) override { table_.grow(bytes); }
  void clear_table(std::uint64_t bytes) override { table_.clear(bytes); }
  // A table that grows later takes fewer fresh pages.
  std::uint64_t bytes_per_node() const override { return 16; }
  double least_seconds(int empties) const override {
    return std::pow(2.0, empties - (cells_ <= 40 ? 32 : 28));
  }
  double least_growth() const override { return cells_ <= 40 ? 1.65 : 2; }
  double least_seconds_per_node() const override { return 1.5e-6; }

 private:
  using Table = WideTranspositionTable<Entry>;
  using Node = OthelloNode;
  using LastCells = OthelloLastCells<IsFast, HasUsualLines>;
  // By the number of empty cells, from which on each aid pays for itself.
  static constexpr int least_empties_in_table = LastCells::most_empties + 1;
  static constexpr int least_empties_kept = 11;
  static constexpr int least_empties_estimated = 11;
  static constexpr int least_empties_shared = 12;
  // Below any mobility_cost().
  static constexpr int earlier_best_cost = -1000;

  // Beyond the most, the network was not fitted, and looking ahead would take too long between
  // pauses.
  PLYBASE_INLINE bool is_estimated(int empties) const {
    return empties >= least_empties_estimated && empties <= Nnue::most_empties && network_.exists();
  }

  PLYBASE_INLINE Entry find(const Node& node, int empties, const Worker& worker) const {
    if (empties < least_empties_in_table) return {};
    const Table::Key key = Table::key_of(node.own, node.other);
    return Entry::unpack(empties >= least_empties_kept ? table_.find(key)
                                                       : worker.recent.find(key));
  }
  PLYBASE_INLINE void store(const Node& node, int empties, Entry entry, Worker& worker) {
    const Table::Key key = Table::key_of(node.own, node.other);
    if (empties >= least_empties_kept) {
      table_.store(key, entry.pack());
    } else {
      worker.recent.store(key, entry.pack());
    }
  }

  PLYBASE_INLINE int search_any(const Node& node, int empties, int threshold, Worker& worker) {
    if (empties < least_empties_in_table)
      return last_cells_.search(node.own, node.other, node.moves, empties, threshold,
                                node.expects_cut());
    return IsFast ? search_fast(node, empties, threshold, worker)
                  : search_plain(node, empties, threshold, worker);
  }
  PLYBASE_FAST_TARGET int search_fast(const Node& node, int empties, int threshold,
                                      Worker& worker) {
    return search(node, empties, threshold, worker);
  }
  [[gnu::noinline]] int search_plain(const Node& node, int empties, int threshold, Worker& worker) {
    return search(node, empties, threshold, worker);
  }

  // Returns their number.
  PLYBASE_INLINE int list_children(const Node& node, int empties, Node* children,
                                   const Worker& worker) const {
    int count = 0;
    for (const int cell : Cells(node.moves)) {
      const Bits flips = last_cells_.flips(node.own, node.other, cell);
      Node& child = children[count];
      child.own = node.other ^ flips;
      child.other = node.own | flips | bit(cell);
      const Table::Key key = Table::key_of(child.own, child.other);
      if (empties > least_empties_kept) {
        table_.prefetch(key);
      } else if (empties > least_empties_in_table) {
        worker.recent.prefetch(key);
      }
      child.moves = board_.placements(child.own, child.other);
      child.shortfall = node.next_shortfall();
      child.number = count++;
    }
    return count;
  }

  PLYBASE_INLINE void sort_by_cost(const Node& node, std::span<Node*> order, int empties,
                                   int threshold, int earlier_best) const {
    if (is_estimated(empties) && costs_.is_worth_rating(node, empties)) {
      costs_.rate(node, order, empties, threshold * Nnue::unit / outcome_unit, earlier_best);
    } else {
      const Bits empty = board_.cells() ^ (node.own | node.other);
      const Bits odd = board_.odd_quarters(empty);
      for (Node* child : order) {
        child->cost = child->number == earlier_best
                          ? earlier_best_cost
                          : last_cells_.mobility_cost(std::countr_zero(empty & child->other),
                                                      child->other, child->moves, empty, odd);
      }
    }
    rank_sort(order);
  }

  PLYBASE_INLINE int search(const Node& node, int empties, int threshold, Worker& worker) {
    if (node.moves == 0) {
      const Node passed{node.other, node.own, board_.placements(node.other, node.own),
                        node.next_shortfall()};
      return passed.moves == 0 ? last_cells_.finished(node.own, node.other, empties)
                               : -search_any(passed, empties, 1 - threshold, worker);
    }
    worker.count_node(empties >= least_empties_kept);
    Entry entry = find(node, empties, worker);
    if (entry.lower >= threshold) return entry.lower;
    if (entry.upper < threshold) return entry.upper;
    int best = -beyond_all;
    const auto settles = [&](const Node& child, int value) __attribute__((always_inline)) {
      best = std::max(best, value);
      if (value >= threshold) entry.move = child.number;
      return value >= threshold;
    };

    std::array<Node, max_cells> children;
    const int count = list_children(node, empties, children.data(), worker);
    // Enhanced transposition cutoff: a child's bounds hold for this node too, with no search.
    std::array<Node*, max_cells> order;
    int open = 0;
    for (int i = 0; i < count && best < threshold; ++i) {
      Entry known = find(children[i], empties - 1, worker);
      known.upper =
          std::min(known.upper, last_cells_.stability_bound(children[i].own, children[i].other,
                                                            empties - 1, 1 - threshold));
      if (-known.upper >= threshold || -known.lower < threshold) {
        settles(children[i], -known.upper >= threshold ? -known.upper : -known.lower);
      } else {
        order[open++] = &children[i];
      }
    }
    if (open > 1 && best < threshold)
      sort_by_cost(node, std::span(order).first(open), empties, threshold, entry.move);

    const auto search_child = [&](const Node& child) __attribute__((always_inline)) {
      return settles(child, -search_any(child, empties - 1, 1 - threshold, worker));
    };
    if (best < threshold && worker.marks != nullptr && empties >= least_empties_shared) {
      search_with_others(
          worker, std::span(order).first(open),
          [](const Node& child) { return Table::key_of(child.own, child.other).hash; },
          search_child,
          [&] {
            const int lower = find(node, empties, worker).lower;
            if (lower >= threshold) best = lower;
            return lower >= threshold;
          });
    } else {
      for (int i = 0; i < open && best < threshold; ++i) search_child(*order[i]);
    }
    (best >= threshold ? entry.lower : entry.upper) = best;
    store(node, empties, entry, worker);
    worker.finish_node(empties);
    return best;
  }

  OthelloBoard board_;
  LastCells last_cells_;
  int cells_;
  Nnue network_;
  OthelloEstimator<IsFast> estimator_;
  OthelloCosts<IsFast> costs_;
  Table table_;
};

}  // namespace

std::unique_ptr<Prover> make_othello_prover_with(const Rules& rules, bool may_use_fast_target,
                                                 std::span<const std::byte> weights) {
  if (may_use_fast_target && has_usual_lines(rules.geometry()))
    return std::make_unique<OthelloProver<true, true>>(rules, weights);
  if (may_use_fast_target && has_fast_target())
    return std::make_unique<OthelloProver<true>>(rules, weights);
  return std::make_unique<OthelloProver<false>>(rules, weights);
}

std::unique_ptr<Prover> make_othello_prover(const Rules& rules, bool may_use_fast_target) {
  return make_othello_prover_with(
      rules, may_use_fast_target,
      rules.variant().is_misere ? std::span<const std::byte>() : fitted_weights(rules.geometry()));
}

}  // namespace plybase
