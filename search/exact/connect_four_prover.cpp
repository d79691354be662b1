// The null-window search for Connect Four on any board.
//
// Its values are tempos: see prover.h. No node is entered in which the mover can win at once.
#include <algorithm>
#include <cmath>

#include "search/exact/connect_four_board.h"
#include "search/exact/prover.h"
#include "search/exact/shared_children.h"
#include "search/exact/transposition_table.h"

namespace plybase {
namespace {

// | empty cells: 6 | best column: 4 | upper bound: 7 | lower bound: 7 |
struct Entry {
  static constexpr int no_column = 15;

  int lower = -63;
  int upper = 63;
  int column = no_column;

  PLYBASE_INLINE static Entry unpack(std::uint32_t data) {
    return {static_cast<int>(data & 127) - 63, 63 - static_cast<int>(data >> 7 & 127),
            static_cast<int>(~data >> 14 & 15)};
  }
  // So that 0 unpacks to an entry that says nothing.
  PLYBASE_INLINE std::uint32_t pack(int empties) const {
    return (lower + 63) | (63 - upper) << 7 | (std::min(column, no_column) ^ 15) << 14 |
           std::min(empties, 63) << 18;
  }
  static int of(std::uint64_t /*key*/, std::uint32_t data) { return static_cast<int>(data >> 18); }
};

template <class Set, class Table, bool IsFast>
class ConnectFourProver final : public Prover {
 public:
  explicit ConnectFourProver(const Rules& rules) : geometry_(rules.geometry()), board_(geometry_) {
    for (Set rest = board_.cells(); rest != 0; rest &= rest - 1) {
      const Set cell = rest & -rest;
      const auto with = board_.lines_in(board_.cells());
      const auto without = board_.lines_in(board_.cells() ^ cell);
      for (int axis = 0; axis < 4; ++axis)
        lines_through_[Board::place_of(cell)] += Board::count_of(with[axis] ^ without[axis]);
    }
  }

  int null_window_search(Position position, int threshold, Worker& worker) override {
    Node root{board_.from(geometry_, position.mover), board_.from(geometry_, position.occupied())};
    root.own_threats = board_.threats(root.own) & ~root.occupied;
    root.other_threats = board_.threats(root.own ^ root.occupied) & ~root.occupied;
    root.empties = geometry_.empties(position);
    if ((root.own_threats & board_.playable(root.occupied)) != 0)
      return outcome_of(1, root.empties - 1);
    const int at_least = tempo_threshold(threshold);
    int value = 0;
    if (settle(root, at_least, value)) return outcome_of_tempo(value);
    set_key(root, worker);
    return outcome_of_tempo(search_from(root, at_least, worker));
  }

  int guess(Position /*position*/) override { return 1; }
  void grow_table(std::uint64_t bytes) override { table_.grow(bytes); }
  void clear_table(std::uint64_t bytes) override { table_.clear(bytes); }
  // Small subtrees are soon searched again, and a smaller table is nearer in the caches.
  std::uint64_t bytes_per_node() const override { return sizeof(Set) > 8 ? 32 : 8; }
  double least_seconds(int empties) const override { return std::pow(1.6, empties - 42); }
  double least_growth() const override { return 1.45; }
  double least_seconds_per_node() const override { return sizeof(Set) > 8 ? 8e-7 : 2e-7; }

 private:
  using Board = ConnectFourBoard<Set>;
  static constexpr int least_empties_kept = 20;
  static constexpr int least_empties_shared = 23;
  static constexpr int most_pieces_mirrored = 14;

  // Has no initialisers, so that an array of them costs nothing to make.
  struct Node {
    Set own;
    Set occupied;
    // The empty cells that would complete a line.
    Set own_threats;
    Set other_threats;
    int empties;
    // The rest is set by settle() and set_key(). If forced moves were played, the other side may be
    // to move.
    bool has_turned;
    bool is_mirrored;
    Set moves;
    typename Table::Key key;
    // For its parent.
    int place;
    int ordering_score;
  };

  // In the large table.
  PLYBASE_INLINE static bool is_kept(const Node& node) {
    return node.empties >= least_empties_kept;
  }
  PLYBASE_INLINE Entry find(const Node& node, const Worker& worker) const {
    return Entry::unpack(is_kept(node) ? table_.find(node.key) : worker.recent.find(node.key));
  }

  PLYBASE_INLINE void store(const Node& node, std::uint32_t data, Worker& worker) {
    is_kept(node) ? table_.store(node.key, data) : worker.recent.store(node.key, data);
  }

  PLYBASE_INLINE int stored_column(const Node& node, const Node& child) const {
    const int column = board_.column_of(child.place);
    return node.is_mirrored ? board_.width() - 1 - column : column;
  }

  // A node finds them a move ahead, so that they are there after a mispredicted branch in settle().
  PLYBASE_INLINE Set threats_after_first(const Node& node, Set moves) const {
    return board_.threats(node.own | (moves & -moves));
  }

  // `threats` are the mover's after the move.
  PLYBASE_INLINE static void play(const Node& from, Set cell, Set threats, Node& to) {
    const Set occupied = from.occupied | cell;
    to.own = from.own ^ from.occupied;
    to.occupied = occupied;
    to.own_threats = from.other_threats & ~cell;
    to.other_threats = threats & ~occupied;
    to.empties = from.empties - 1;
  }

  // Claimeven: the most that the mover can get if the opponent only answers. That is one of the
  // opponent's strategies, so its best can only leave the mover less.
  PLYBASE_INLINE int claimeven_bound(const Node& node) const {
    Set answers = board_.upper_rows();
    if (node.empties % 2 != 0) {
      // A threat on a lower row takes an odd number of cells above it out of the game.
      const Set threats =
          node.other_threats & ~answers & ~board_.above(node.own_threats | node.other_threats);
      if (threats == 0) return node.empties;
      answers ^= board_.column_at(threats & -threats);
    }
    const int best =
        board_.best_against_answers(node.own, node.occupied, node.other_threats, answers);
    return best > 0 ? node.empties : best;
  }

  // Plays the moves that are forced, and tries the bounds that need no search. Returns whether
  // `value` then answers the question. If not, the node needs only its key to be searched.
  PLYBASE_INLINE bool settle(Node& node, int threshold, int& value) const {
    int view = 1;
    const auto answer = [&](int bound) __attribute__((always_inline)) {
      value = view * bound;
      return true;
    };
    for (;; view = -view, threshold = 1 - threshold) {
      if (node.empties == 0) return answer(0);
      // Only non-losing moves: a threat must be blocked, and the cell under one must be left alone.
      const Set playable = board_.playable(node.occupied);
      const Set forced = playable & node.other_threats;
      node.moves = (forced != 0 ? forced : playable) & ~(node.other_threats >> 1);
      if (node.moves == 0 || (forced & (forced - 1)) != 0) return answer(1 - node.empties);
      if (const int most = std::max(node.empties - 2, 0); most < threshold) return answer(most);
      if (const int least = std::min(3 - node.empties, 0); least >= threshold) return answer(least);
      if ((node.moves & (node.moves - 1)) != 0) break;
      play(node, node.moves, board_.threats(node.own | node.moves), node);
    }
    if (const int most = claimeven_bound(node); most < threshold) return answer(most);
    const Set in_the_way = threshold > 0 ? node.occupied ^ node.own : node.own;
    if (any_lane(board_.lines_in(board_.cells() ^ in_the_way)) == 0) return answer(0);
    node.has_turned = view < 0;
    return false;
  }

  // Positions that differ only in dead pieces, or by a mirror, have one future and so one key.
  PLYBASE_INLINE void set_key(Node& node, const Worker& worker) const {
    const auto own_lines = board_.lines_in(board_.cells() ^ node.occupied ^ node.own);
    const auto other_lines = board_.lines_in(board_.cells() ^ node.own);
    Set code = board_.live_pieces(node.own, own_lines, other_lines) | board_.tops(node.occupied);
    node.is_mirrored = false;
    if (geometry_.cells() - node.empties <= most_pieces_mirrored) {
      const Set image = board_.mirrored(code);
      node.is_mirrored = image < code;
      code = std::min(code, image);
    }
    node.key = Table::key_of(code);
    is_kept(node) ? table_.prefetch(node.key) : worker.recent.prefetch(node.key);
  }

  // How good a move looks, from the position after it: threats that force a reply now or soon, any
  // threats, those on the rows that the mover gets in the end, central cells, and a column's last
  // cell, which leaves every node below it a move fewer.
  PLYBASE_INLINE int ordering_score_of(const Node& after, Set cell) const {
    const Set threats = after.other_threats & ~(after.own_threats << 1);
    const Set playable = board_.playable(after.occupied);
    const Set own_rows = after.empties % 2 == 0 ? board_.upper_rows() : ~board_.upper_rows();
    return 80 * Board::count_of(threats & playable) +
           100 * Board::count_of(threats & playable << 1) + 48 * Board::count_of(threats) +
           32 * Board::count_of(threats & own_rows & ~playable) +
           8 * lines_through_[Board::place_of(cell)] +
           36 * Board::count_of(cell << 1 & ~board_.cells());
  }

  // A cell that serves the opponent is worth taking too.
  PLYBASE_INLINE static int history_score_of(const Node& node, const Node& child,
                                             const MoveHistory& history) {
    return (20 * history.merit(node.empties, child.place) +
            8 * history.merit(node.empties + 1, child.place)) /
           MoveHistory::most;
  }

  // The last of `order` is free.
  PLYBASE_INLINE static void insert_by_score(Node& child, std::span<Node*> order) {
    std::size_t rank = order.size() - 1;
    for (; rank > 0 && order[rank - 1]->ordering_score < child.ordering_score; --rank)
      order[rank] = order[rank - 1];
    order[rank] = &child;
  }

  // A larger subtree counts for more.
  PLYBASE_INLINE static void remember(const Node& node, std::span<Node*> order, const Node& settled,
                                      MoveHistory& history) {
    for (const Node* failed : order) {
      if (failed == &settled) return;
      history.prefer(node.empties, settled.place, failed->place,
                     8 * std::max(node.empties - 12, 4));
    }
  }

  // These two are for the side that was to move before settle().
  PLYBASE_INLINE int search_from(const Node& node, int threshold, Worker& worker) {
    const int own_threshold = node.has_turned ? 1 - threshold : threshold;
    const int value = IsFast ? search_fast(node, own_threshold, worker)
                             : search_plain(node, own_threshold, worker);
    return node.has_turned ? -value : value;
  }
  PLYBASE_INLINE Entry entry_from(const Node& node, const Worker& worker) const {
    const Entry entry = find(node, worker);
    return node.has_turned ? Entry{-entry.upper, -entry.lower} : entry;
  }

  PLYBASE_FAST_TARGET int search_fast(const Node& node, int threshold, Worker& worker) {
    return search(node, threshold, worker);
  }
  [[gnu::noinline]] int search_plain(const Node& node, int threshold, Worker& worker) {
    return search(node, threshold, worker);
  }

  PLYBASE_INLINE int search(const Node& node, int threshold, Worker& worker) {
    worker.count_node(is_kept(node));
    Entry entry = find(node, worker);
    if (entry.lower >= threshold) return entry.lower;
    if (entry.upper < threshold) return entry.upper;
    int best = -64;
    const auto settles = [&](const Node& child, int value) __attribute__((always_inline)) {
      best = std::max(best, value);
      if (value >= threshold) entry.column = stored_column(node, child);
      return value >= threshold;
    };

    std::array<Node, max_side_length> children;
    int count = 0;
    Set threats = threats_after_first(node, node.moves);
    for (Set moves = node.moves; moves != 0; moves &= moves - 1) {
      const Set cell = moves & -moves;
      Node& child = children[count];
      play(node, cell, threats, child);
      threats = threats_after_first(node, moves ^ cell);
      child.place = Board::place_of(cell);
      child.ordering_score =
          ordering_score_of(child, cell) + (stored_column(node, child) == entry.column ? 32 : 0);
      int value = 0;
      if (!settle(child, 1 - threshold, value)) {
        ++count;
      } else if (settles(child, -value)) {
        count = 0;
        break;
      }
    }

    // Only now, since a child that settles the node makes them needless.
    for (int i = 0; i < count; ++i) set_key(children[i], worker);

    // Enhanced transposition cutoff: a child's bounds hold for this node too, with no search.
    std::array<Node*, max_side_length> order;
    int open = 0;
    for (int i = 0; i < count && best < threshold; ++i) {
      const Entry known = entry_from(children[i], worker);
      if (-known.upper >= threshold || -known.lower < threshold) {
        settles(children[i], -known.upper >= threshold ? -known.upper : -known.lower);
        continue;
      }
      children[i].ordering_score += history_score_of(node, children[i], worker.history);
      insert_by_score(children[i], std::span(order).first(++open));
    }

    const auto search_child = [&](const Node& child) __attribute__((always_inline)) {
      if (!settles(child, -search_from(child, 1 - threshold, worker))) return false;
      remember(node, std::span(order).first(open), child, worker.history);
      return true;
    };
    if (best < threshold && worker.marks != nullptr && node.empties >= least_empties_shared) {
      search_with_others(
          worker, std::span(order).first(open),
          [](const Node& child) { return Table::hash_of(child.key); }, search_child,
          [&] {
            const int lower = find(node, worker).lower;
            if (lower >= threshold) best = lower;
            return lower >= threshold;
          });
    } else {
      for (int i = 0; i < open && best < threshold; ++i) search_child(*order[i]);
    }
    // The moves that were left out lose at once, which is worse than any that was tried.
    (best >= threshold ? entry.lower : entry.upper) = best;
    store(node, entry.pack(node.empties), worker);
    worker.finish_node(node.empties);
    return best;
  }

  Geometry geometry_;
  Board board_;
  Table table_;
  std::array<int, 128> lines_through_{};
};

}  // namespace

std::unique_ptr<Prover> make_connect_four_prover(const Rules& rules, bool may_use_fast_target) {
  const Geometry& board = rules.geometry();
  // Three steps along a diagonal must also fit a word.
  if (board.width() * (board.height() + 1) > NarrowTranspositionTable::key_bits ||
      3 * (board.height() + 2) >= 64) {
    return std::make_unique<ConnectFourProver<DoubleWord, WideTranspositionTable<Entry>, false>>(
        rules);
  }
  if (may_use_fast_target && has_fast_target())
    return std::make_unique<ConnectFourProver<Bits, NarrowTranspositionTable, true>>(rules);
  return std::make_unique<ConnectFourProver<Bits, NarrowTranspositionTable, false>>(rules);
}

}  // namespace plybase
