// The null-window search for any line game. It serves those in which a further piece can hurt its
// owner: where pieces fall, and misère.
//
// Its values are tempos: see prover.h.
#include <cmath>

#include "search/exact/shared_moves.h"
#include "search/exact/transposition_table.h"

namespace plybase {
namespace {

// | work: 16 | upper bound: 8 | lower bound: 8 |
struct LineEntry {
  static constexpr int most = max_cells + 1;

  int lower = -most;
  int upper = most;

  PLYBASE_INLINE static LineEntry unpack(std::uint32_t data) {
    return {static_cast<int>(data & 255) - most, most - static_cast<int>(data >> 8 & 255)};
  }
  PLYBASE_INLINE std::uint32_t pack(std::uint64_t nodes) const {
    return (lower + most) | (most - upper) << 8 | std::bit_width(nodes) << 16;
  }
  static int of(std::uint64_t /*key*/, std::uint32_t data) { return static_cast<int>(data >> 16); }
};
using LineTable = WideTranspositionTable<LineEntry>;

template <bool IsFast>
class LineSearch {
 public:
  LineSearch(const Rules& rules, LineTable& table, Worker& worker)
      : rules_(rules),
        table_(table),
        worker_(worker),
        stack_(rules),
        is_misere_(rules.variant().is_misere) {
    const Geometry& board = rules.geometry();
    for (int cell = board.width(); rules.pieces_fall() && cell < board.cells(); ++cell) {
      const int up = cell - board.width();
      opened_by_[cell] = has(board.blocked(), up) ? opened_by_[up] : bit(up);
    }
  }

  int value_of(Position position, int threshold) {
    // A node that the opponent leaves without a move.
    const Node before{position.passed(),
                      {stack_.push(position.opponent, position.mover)},
                      {stack_.push(position.mover, position.opponent)},
                      rules_.geometry().empty_cells(position),
                      rules_.placements(position)};
    return child(before, 0, threshold);
  }

 private:
  static constexpr int least_empties_shared = 16;
  static constexpr int most_pieces_mirrored = 10;

  struct Node {
    Position position;
    LiveNeeds own;
    LiveNeeds other;
    Bits empty = 0;
    Bits playable = 0;
  };

  PLYBASE_INLINE int child(const Node& parent, Bits move, int threshold) {
    return IsFast ? search_fast(parent, move, threshold) : search_plain(parent, move, threshold);
  }
  PLYBASE_FAST_TARGET int search_fast(const Node& parent, Bits move, int threshold) {
    return search(parent, move, threshold);
  }
  [[gnu::noinline]] int search_plain(const Node& parent, Bits move, int threshold) {
    return search(parent, move, threshold);
  }

  // Those that do not lose at once, or to the reply.
  PLYBASE_INLINE Bits non_losing_moves(const Node& node) const {
    if (is_misere_) return node.playable & ~node.own.threats;
    const Bits forced = node.playable & node.other.threats;
    if (has_several(forced)) return 0;
    Bits moves = forced != 0 ? forced : node.playable;
    for (const int cell : Cells(moves))
      moves ^= (opened_by_[cell] & node.other.threats) != 0 ? bit(cell) : 0;
    return moves;
  }

  // What a game is worth to its winner if it ends in one of these needs at the earliest, but not in
  // fewer than `least_moves` of their owner, who moves after `delay` plies.
  PLYBASE_INLINE static int quickest_end(Needs needs, int empties, int delay, int least_moves) {
    int moves = max_cells;
    for (const Bits need : needs) moves = std::min(moves, count(need));
    return std::max(empties - delay - 2 * std::max(moves, least_moves) + 2, 0);
  }

  PLYBASE_INLINE int search(const Node& parent, Bits move, int threshold) {
    Node node;
    node.position = {parent.position.opponent, parent.position.mover | move};
    node.empty = parent.empty ^ move;
    node.playable =
        move == 0 ? parent.playable : (parent.playable ^ move) | opened_by_[first_of(move)];
    const int empties = count(node.empty);
    if (empties == 0) return 0;
    node.own = needs_after(parent.other.needs, 0, move, (empties + 1) / 2, parent.other.end());
    if (!is_misere_ && (node.own.threats & node.playable) != 0) return empties;
    node.other = needs_after(parent.own.needs, move, 0, empties / 2, node.own.end());
    const Bits moves = non_losing_moves(node);
    if (moves == 0) return is_misere_ ? -empties : 1 - empties;
    const int by_own = quickest_end(node.own.needs, empties, 0, 2);
    const int by_other = quickest_end(node.other.needs, empties, 1, is_misere_ ? 1 : 2);
    if (const int most = is_misere_ ? by_other : by_own; most < threshold) return most;
    if (const int least = -(is_misere_ ? by_own : by_other); least >= threshold) return least;
    return has_several(moves) ? look_up_or_expand(node, moves, threshold)
                              : -child(node, moves, 1 - threshold);
  }

  PLYBASE_INLINE int look_up_or_expand(const Node& node, Bits moves, int threshold) {
    const int empties = count(node.empty);
    std::pair words(
        node.empty |
            live_pieces(rules_.lines(), node.position.mover, node.empty, (empties + 1) / 2),
        node.empty | live_pieces(rules_.lines(), node.position.opponent, node.empty, empties / 2));
    if (node.position.pieces() <= most_pieces_mirrored)
      words = least_image(rules_.geometry(), words.first, words.second);
    const LineTable::Key key = LineTable::key_of(words.first, words.second);
    table_.prefetch(key);
    CellWeights weights(moves);
    weights.add(node.own.needs, is_misere_ ? -4 : 4, moves);
    weights.add(node.other.needs, is_misere_ ? -3 : 3, moves);
    LineEntry entry = LineEntry::unpack(table_.find(key));
    if (entry.lower >= threshold) return entry.lower;
    if (entry.upper < threshold) return entry.upper;
    const std::uint64_t nodes_before = worker_.nodes;
    worker_.count_node();

    // In misère it is domination turned round: swap the two cells in a strategy for the dominating
    // one, and the mover fills no line sooner and the opponent none later.
    if (!rules_.pieces_fall() && is_misere_) moves = weights.undominating(moves);
    int best = -LineEntry::most;
    SharedMoves shared(empties >= least_empties_shared ? worker_.marks : nullptr, key.hash);
    while (moves != 0 && best < threshold) {
      const int cell = shared.pick(moves, weights);
      moves ^= bit(cell);
      const BusyMarks::Mark mark = shared.mark(cell);
      best = std::max(best, -child(node, bit(cell), 1 - threshold));
    }
    (best >= threshold ? entry.lower : entry.upper) = best;
    table_.store(key, entry.pack(worker_.nodes - nodes_before));
    worker_.finish_node(empties);
    return best;
  }

  const Rules& rules_;
  LineTable& table_;
  Worker& worker_;
  NeedsStack stack_;
  bool is_misere_;
  // Where pieces fall: the cell that a piece here makes playable.
  std::array<Bits, max_cells> opened_by_{};
};

template <bool IsFast>
class LineProver final : public Prover {
 public:
  explicit LineProver(const Rules& rules) : rules_(rules) {}

  int null_window_search(Position position, int threshold, Worker& worker) override {
    const int value =
        LineSearch<IsFast>(rules_, table_, worker).value_of(position, tempo_threshold(threshold));
    return outcome_of_tempo(value);
  }

  int guess(Position /*position*/) override { return 1; }
  void grow_table(std::uint64_t bytes) override { table_.grow(bytes); }
  void clear_table(std::uint64_t bytes) override { table_.clear(bytes); }
  double least_seconds(int empties) const override { return std::pow(1.7, empties - 34); }
  double least_growth() const override { return 1.45; }
  double least_seconds_per_node() const override { return 6e-7; }

 private:
  const Rules& rules_;
  LineTable table_;
};

}  // namespace

std::unique_ptr<Prover> make_line_prover(const Rules& rules, bool may_use_fast_target) {
  if (may_use_fast_target && has_fast_target()) return std::make_unique<LineProver<true>>(rules);
  return std::make_unique<LineProver<false>>(rules);
}

}  // namespace plybase
