// The Maker-Breaker game: Maker tries to make a line, and Breaker only blocks. If Breaker wins it,
// then in the real game, where Breaker's own lines count too, the attacker cannot win either. It is
// far the smaller search, since only one side's lines matter. Only Breaker's wins are proofs: where
// one looks unlikely, the search gives the game to Maker.
#pragma once

#include "search/exact/attack_table.h"
#include "search/exact/pairing.h"
#include "search/exact/shared_moves.h"

namespace plybase {

template <bool IsFast>
class MakerBreaker {
 public:
  MakerBreaker(const Rules& rules, AttackTable& table, Worker& worker)
      : rules_(rules), table_(table), worker_(worker) {}

  // Maker is the `mover` of `sides`, whoever moves. The memory from `room` on is free. A search's
  // table takes `needs` for all that Maker can fill, so without one of them there may be no search.
  PLYBASE_INLINE bool breaker_wins(Position sides, Needs needs, Bits* room, bool maker_moves,
                                   bool may_search) {
    may_search_ = may_search;
    return !child({needs, room, sides.mover, maker_moves, rules_.geometry().empties(sides)}, 0, 0)
                .maker_wins;
  }

 private:
  static constexpr int least_cells_shared = 20;
  static constexpr int most_pieces_mirrored = 3;
  static constexpr int most_tries_of_breaker = 3;
  // With Maker to move. Breaker's move takes about a quarter away.
  static constexpr int most_potential = whole_potential * 3 / 2;

  struct Result {
    bool maker_wins;
    // As in Hex: the winner still wins if the loser is given every empty cell but these.
    Bits carrier;
  };

  struct Node {
    Needs needs;
    Bits* room;
    Bits made;
    bool maker_moves;
    int empties;
  };

  // The cells that are in at least one need, and in at least two.
  struct Cover {
    Bits once = 0;
    Bits twice = 0;
    Bits threats = 0;
    Bits pairs = 0;
    int potential = 0;
  };

  PLYBASE_INLINE Result child(const Node& parent, Bits taken, Bits lost) {
    return IsFast ? search_fast(parent, taken, lost) : search_plain(parent, taken, lost);
  }
  PLYBASE_FAST_TARGET Result search_fast(const Node& parent, Bits taken, Bits lost) {
    return search(parent, taken, lost);
  }
  [[gnu::noinline]] Result search_plain(const Node& parent, Bits taken, Bits lost) {
    return search(parent, taken, lost);
  }

  PLYBASE_INLINE static Cover update(Node& node, Bits* to, Bits taken, Bits lost) {
    Cover cover;
    std::size_t size = 0;
    for (const Bits old : node.needs) {
      if ((old & lost) != 0) continue;
      const Bits need = to[size++] = old & ~taken;
      cover.twice |= cover.once & need;
      cover.once |= need;
      cover.threats |= count(need) == 1 ? need : 0;
      cover.pairs |= count(need) == 2 ? need : 0;
      cover.potential += potential_of(need);
    }
    node = {{to, size},
            to + size,
            node.made | taken,
            node.maker_moves,
            node.empties - count(taken | lost)};
    return cover;
  }

  // Plays what is forced or free, and adds those cells to `carrier`. Returns whether that settles
  // it.
  PLYBASE_INLINE static bool reduce(Node& node, Bits taken, Bits lost, Cover& cover, Result& result,
                                    Bits& paired) {
    for (Bits* const room = node.room;;) {
      cover = update(node, room, taken, lost);
      taken = lost = 0;
      if (cover.threats != 0) {
        result.carrier |= cover.threats;
        if (node.maker_moves || has_several(cover.threats)) return result.maker_wins = true;
        lost = cover.threats;
        node.maker_moves = true;
        continue;
      }
      // Partial pairing: two cells that are in one need alone answer each other, and it is gone.
      // Maker's move there touches no other need, and after the answer Maker is to move again.
      for (const Bits need : node.needs) {
        const Bits own = need & ~cover.twice;
        if (!has_several(own)) continue;
        const Bits second = own & (own - 1);
        lost |= own ^ (second & (second - 1));
      }
      paired |= lost;
      if (lost != 0) continue;
      // Erdős and Selfridge: Breaker wins by always taking the cell of most potential. Maker's next
      // move adds no more than that took away, so the sum stays below the 1 of a filled need. If
      // Maker begins, the first move may double it.
      if (cover.potential < whole_potential / (node.maker_moves ? 2 : 1)) {
        result.carrier |= cover.once;
        return true;
      }
      // A threat whose answer is in no other need costs Maker nothing. If Breaker wins after it,
      // Breaker also wins before it, by pairing the two cells.
      if (!node.maker_moves || (cover.pairs & ~cover.twice) == 0) return false;
      lost = bit(first_of(cover.pairs & ~cover.twice));
      for (const Bits need : node.needs) taken |= (need & lost) != 0 ? need ^ lost : 0;
      result.carrier |= taken | lost;
    }
  }

  PLYBASE_INLINE Result search(const Node& parent, Bits taken, Bits lost) {
    Node node = parent;
    node.maker_moves ^= (taken | lost) != 0;
    Cover cover;
    Result result{false, 0};
    Bits paired = 0;
    if (!reduce(node, taken, lost, cover, result, paired)) {
      const Result found = look_up_or_expand(node, cover);
      result = {found.maker_wins, result.carrier | found.carrier};
    }
    if (!result.maker_wins) result.carrier |= paired;
    return result;
  }

  PLYBASE_INLINE Result look_up_or_expand(const Node& node, const Cover& cover) {
    if (const Bits pairs = Pairing::find(node.needs, cover.once); pairs != 0) return {false, pairs};
    if (!may_search_ || cover.potential * (node.maker_moves ? 4 : 3) > 4 * most_potential)
      return {true, cover.once};
    std::pair words(cover.once | live_pieces(rules_.lines(), node.made, cover.once, max_cells),
                    cover.once);
    if (count(node.made) <= most_pieces_mirrored)
      words = least_image(rules_.geometry(), words.first, words.second);
    const AttackTable::Key key = AttackTable::key_of(words.first, words.second);
    table_.prefetch(key);
    CellWeights weights(cover.once);
    weights.add(node.needs, 4);
    AttackEntry entry(table_.find(key), node.maker_moves);
    if (entry.maker_wins() || entry.breaker_wins()) return {entry.maker_wins(), cover.once};
    const std::uint64_t nodes_before = worker_.nodes;
    worker_.count_node();
    const Result result = expand(node, cover, weights, key.hash);
    entry.set_winner(result.maker_wins);
    table_.store(key, entry.pack(worker_.nodes - nodes_before));
    worker_.finish_node(node.empties);
    return result;
  }

  // A move that fails shows a carrier, and any move outside that fails in the same way.
  PLYBASE_INLINE Result expand(const Node& node, const Cover& cover, const CellWeights& weights,
                               std::uint64_t hash) {
    // Partial pairing again: two cells that dominate each other are in just the same needs.
    for (const int cell : Cells(cover.twice)) {
      for (const int twin : Cells(weights.dominating(cell))) {
        if (!has(weights.dominating(twin), cell)) continue;
        Node same = node;
        same.maker_moves = !node.maker_moves;
        Result result = child(same, 0, bit(cell) | bit(twin));
        if (!result.maker_wins) result.carrier |= bit(cell) | bit(twin);
        return result;
      }
    }
    Bits carrier = 0;
    Bits tried = 0;
    SharedMoves moves(count(cover.once) >= least_cells_shared ? worker_.marks : nullptr,
                      hash + node.maker_moves);
    for (Bits open = cover.once; open != 0;) {
      const int cell = moves.pick(open, weights);
      open ^= bit(cell);
      if ((weights.dominating(cell) & tried) != 0) {
        carrier |= bit(first_of(weights.dominating(cell) & tried));
        continue;
      }
      if (!node.maker_moves && count(tried) == most_tries_of_breaker) return {true, cover.once};
      tried |= bit(cell);
      const BusyMarks::Mark mark = moves.mark(cell);
      const Result result =
          node.maker_moves ? child(node, bit(cell), 0) : child(node, 0, bit(cell));
      if (result.maker_wins == node.maker_moves)
        return {node.maker_moves, result.carrier | bit(cell)};
      carrier |= result.carrier;
      open &= result.carrier;
    }
    return {!node.maker_moves, carrier};
  }

  const Rules& rules_;
  AttackTable& table_;
  Worker& worker_;
  bool may_search_ = false;
};

}  // namespace plybase
