// The null-window search for the line games in which a piece may go anywhere and a line wins.
//
// Every question is put as "can the attacker win within so many moves of its own?". The cuts rest
// on one fact: a further piece never hurts its owner. That is false where pieces fall, and in
// misère.
#include <cmath>

#include "search/exact/maker_breaker.h"
#include "search/exact/threat_search.h"

namespace plybase {
namespace {

constexpr int never = AttackEntry::never;

template <bool IsFast>
class AttackSearch {
 public:
  AttackSearch(const Rules& rules, AttackTable& table, Worker& worker)
      : rules_(rules),
        table_(table),
        worker_(worker),
        stack_(rules),
        maker_breaker_(rules, table, worker) {}

  int moves_to_win(Bits attacker, Bits defender, bool attacker_moves, int budget) {
    const Node root{{stack_.push(attacker, defender)},
                    {stack_.push(defender, attacker)},
                    attacker,
                    defender,
                    budget};
    is_unbounded_ =
        budget >= (rules_.geometry().empties({attacker, defender}) + attacker_moves) / 2;
    return child(root, 0, 0, attacker_moves).moves;
  }

 private:
  static constexpr int least_cells_shared = 14;
  static constexpr int most_pieces_mirrored = 6;

  struct Node {
    LiveNeeds attack;
    LiveNeeds defence;
    Bits attacker;
    Bits defender;
    // The moves that the attacker has left.
    int budget;
  };

  PLYBASE_INLINE Win child(const Node& parent, Bits attacked, Bits defended, bool attacker_moves) {
    return IsFast ? search_fast(parent, attacked, defended, attacker_moves)
                  : search_plain(parent, attacked, defended, attacker_moves);
  }
  PLYBASE_FAST_TARGET Win search_fast(const Node& parent, Bits attacked, Bits defended,
                                      bool attacker_moves) {
    return search(parent, attacked, defended, attacker_moves);
  }
  [[gnu::noinline]] Win search_plain(const Node& parent, Bits attacked, Bits defended,
                                     bool attacker_moves) {
    return search(parent, attacked, defended, attacker_moves);
  }

  // The zones of a win at `cells`, before which the defender has `moves`.
  PLYBASE_INLINE Zones zones_of_win(const Node& node, Bits cells, int moves) const {
    return Zones::around(cells, rules_, node.attacker, node.defender, moves);
  }

  PLYBASE_INLINE Win search(const Node& parent, Bits attacked, Bits defended, bool attacker_moves) {
    Node node;
    node.attacker = parent.attacker | attacked;
    node.defender = parent.defender | defended;
    node.budget = parent.budget - count(attacked);
    node.attack =
        needs_after(parent.attack.needs, attacked, defended, node.budget, parent.defence.end());
    const Bits threats = node.attack.threats;
    if (node.attack.cells == 0) return {};
    if (attacker_moves && threats != 0) return {1, zones_of_win(node, threats & -threats, 0)};
    node.defence = needs_after(parent.defence.needs, defended, attacked,
                               node.budget - attacker_moves, node.attack.end());
    if (attacker_moves) {
      const Bits forced = node.defence.threats;
      if (has_several(forced) || node.budget < 2) return {};
      return forced != 0 ? attack_at(node, forced) : look_up_or_expand(node, true);
    }
    if (node.defence.threats != 0) return {};
    if (has_several(threats)) return {1, zones_of_win(node, threats, 1)};
    if (threats == 0) return look_up_or_expand(node, false);
    Win found = child(node, 0, threats, true);
    if (found) found.zones.add(zones_of_win(node, threats, 1));
    return found;
  }

  PLYBASE_INLINE Win attack_at(const Node& node, Bits cell) {
    Win found = child(node, cell, 0, false);
    if (!found) return found;
    found.zones.add(Zones::all(cell));
    ++found.moves;
    return found;
  }

  PLYBASE_INLINE Win look_up_or_expand(Node& node, bool attacker_moves) {
    const Bits live = node.attack.cells | node.defence.cells;
    std::pair words(live | live_pieces(rules_.lines(), node.attacker, live, node.budget),
                    live | live_pieces(rules_.lines(), node.defender, live, node.budget));
    if (count(node.attacker | node.defender) <= most_pieces_mirrored)
      words = least_image(rules_.geometry(), words.first, words.second);
    const AttackTable::Key key = AttackTable::key_of(words.first, words.second);
    // The defender need never waste a move on a dead cell.
    const int budget = std::min(node.budget, (count(live) + attacker_moves) / 2);
    AttackEntry entry(table_.find(key), attacker_moves);
    if (entry.wins_within() <= node.budget) return {entry.wins_within(), Zones::all()};
    if (entry.fails_within() >= budget) return {};
    const std::uint64_t nodes_before = worker_.nodes;
    worker_.count_node();
    const Win found = attacker_moves ? attack(node, key.hash) : defend(node, key.hash + 1);
    found ? entry.set_wins_within(found.moves) : entry.set_fails_within(budget);
    table_.store(key, entry.pack(worker_.nodes - nodes_before));
    worker_.finish_node(rules_.geometry().empties({node.attacker, node.defender}));
    return found;
  }

  PLYBASE_INLINE Win attacker_threats(const Node& node) const {
    return ThreatSearch<IsFast>::find(rules_, {node.attacker, node.defender}, node.attack.needs,
                                      node.defence.needs, node.defence.end(), node.budget);
  }
  PLYBASE_INLINE Win defender_threats(const Node& node) const {
    return ThreatSearch<IsFast>::find(rules_, {node.defender, node.attacker}, node.defence.needs,
                                      node.attack.needs, node.defence.end(), max_cells);
  }
  PLYBASE_INLINE bool can_be_blocked(const Node& node, bool attacker_moves) {
    return maker_breaker_.breaker_wins({node.attacker, node.defender}, node.attack.needs,
                                       node.defence.end(), attacker_moves, is_unbounded_);
  }

  PLYBASE_INLINE Win attack(const Node& node, std::uint64_t hash) {
    // A win in two moves is a double threat, which the threat search never misses.
    if (const Win win = attacker_threats(node); win || node.budget == 2) return win;
    if (can_be_blocked(node, true)) return {};
    Bits open = node.attack.cells | node.defence.cells;
    CellWeights weights(open);
    // If the defender would win after a pass, it wins after any move outside that win's zone.
    if (const Win danger = defender_threats(node)) open &= danger.zones.cells[0];
    weights.add(node.attack.needs, 4);
    weights.add(node.defence.needs, 3);
    open = weights.undominated(open);
    SharedMoves moves(count(open) >= least_cells_shared ? worker_.marks : nullptr, hash);
    while (open != 0) {
      const int cell = moves.pick(open, weights);
      open ^= bit(cell);
      const BusyMarks::Mark mark = moves.mark(cell);
      if (const Win win = attack_at(node, bit(cell))) return win;
    }
    return {};
  }

  PLYBASE_INLINE Win defend(const Node& node, std::uint64_t hash) {
    if (node.budget < 2 || defender_threats(node) || can_be_blocked(node, false)) return {};
    Bits open = node.attack.cells | node.defence.cells;
    CellWeights weights(open);
    weights.add(node.attack.needs, 3);
    weights.add(node.defence.needs, 4);
    Win all{0};
    // The win after one move, or after a pass, also answers each move outside its first zone. The
    // attacker plays as if the defender had both pieces, which can only be harder. That uses up
    // one of the further pieces which the win allows, so this node's zones are the next wider ones.
    const auto add = [&](const Win& win) __attribute__((always_inline)) {
      all.moves = std::max(all.moves, win.moves);
      all.zones.add((open & ~win.zones.cells[0]) != 0 ? win.zones.after_one() : win.zones);
      open &= win.zones.cells[0];
    };
    if (const Win after_pass = attacker_threats(node)) add(after_pass);
    SharedMoves moves(count(open) >= least_cells_shared ? worker_.marks : nullptr, hash);
    for (Bits tried = 0; open != 0;) {
      const int cell = moves.pick(open, weights);
      open ^= bit(cell);
      if ((weights.dominating(cell) & tried) != 0) {
        // It is no better than a move that has lost. With further pieces it might be.
        all.zones = Zones::all();
        continue;
      }
      tried |= bit(cell);
      const BusyMarks::Mark mark = moves.mark(cell);
      const Win win = child(node, 0, bit(cell), true);
      if (!win) return {};
      add(win);
    }
    // Further pieces could revive the needs that were left out as too long.
    all.zones.add(
        Zones::around(0, rules_, node.attacker, node.defender, node.budget, node.budget + 1));
    return all;
  }

  const Rules& rules_;
  AttackTable& table_;
  Worker& worker_;
  NeedsStack stack_;
  MakerBreaker<IsFast> maker_breaker_;
  bool is_unbounded_ = false;
};

template <bool IsFast>
class MnkProver final : public Prover {
 public:
  explicit MnkProver(const Rules& rules) : rules_(rules) {}

  int null_window_search(Position position, int threshold, Worker& worker) override {
    const int empties = rules_.geometry().empties(position);
    const bool attacks = threshold > 0;
    const int waits = attacks ? 0 : 1;
    // The attacker's nth move leaves empties - waits - (2n - 1) cells.
    const auto outcome_at = [&](int moves) {
      const int left = empties - waits - (2 * moves - 1);
      return left < 0 ? 0 : outcome_of(1, left);
    };
    const int least_left = std::max((attacks ? threshold : 1 - threshold) - outcome_unit, 0);
    const int budget = std::max(empties - waits - least_left + 1, 0) / 2;
    const Position sides = attacks ? position : position.passed();
    const int moves = AttackSearch<IsFast>(rules_, table_, worker)
                          .moves_to_win(sides.mover, sides.opponent, attacks, budget);
    const int outcome = outcome_at(moves == never ? budget + 1 : moves);
    return attacks ? outcome : -outcome;
  }

  int guess(Position /*position*/) override { return 1; }
  void grow_table(std::uint64_t bytes) override { table_.grow(bytes); }
  void clear_table(std::uint64_t bytes) override { table_.clear(bytes); }
  double least_seconds(int empties) const override { return std::pow(1.8, empties - 49); }
  double least_growth() const override { return 2; }
  double least_seconds_per_node() const override { return 1e-5; }

 private:
  const Rules& rules_;
  AttackTable table_;
};

}  // namespace

std::unique_ptr<Prover> make_mnk_prover(const Rules& rules, bool may_use_fast_target) {
  if (may_use_fast_target && has_fast_target()) return std::make_unique<MnkProver<true>>(rules);
  return std::make_unique<MnkProver<false>>(rules);
}

}  // namespace plybase
