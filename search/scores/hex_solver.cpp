// Hex by focused depth-first proof-number search, after Arneson, Hayward and Henderson, "Solving
// Hex: Beyond Humans" (2010). One more stone never harms its owner, and all cuts rest on that.
#include <algorithm>
#include <cmath>

#include "base/request_clock.h"
#include "search/scores/growing_table.h"
#include "search/scores/hex_connections.h"
#include "search/scores/score_solver.h"

namespace plybase {
namespace {

constexpr std::uint32_t unbounded = UINT32_MAX;

// A position with its dead and captured cells filled in. It is one cache line.
struct HexNode {
  // With the first player to move they are inverted, since the counts no longer tell the side.
  Position stones;
  // The moves that are not yet known to lose.
  Bits must_play;
  // Once it is solved: the winner still wins if the loser is given all free cells but these.
  // Until then, the cells that show why the other moves lose.
  Bits proof;
  // Roughly how many positions it takes to show that the mover wins, and that it loses.
  std::uint32_t to_win;
  std::uint32_t to_lose;
  // The likeliest moves first, each plus 1.
  std::array<std::uint8_t, 24> order;

  Position key() const { return stones; }
  int worth() const {
    return to_win == 0 && to_lose == 0 ? 0 : 1 + count(~(stones.mover ^ stones.opponent));
  }
  bool is_solved() const { return to_win == 0 || to_lose == 0; }
  void solve(bool mover_wins, Bits cells) {
    to_win = mover_wins ? 0 : unbounded;
    to_lose = mover_wins ? unbounded : 0;
    proof = cells;
  }
};

// The current through each cell, when the side's edges are the poles of a circuit, as a share of
// all.
std::array<float, max_cells> currents_of(const HexContacts& contacts) {
  constexpr int sweeps = 12;
  constexpr float edge_conductance = 3;
  const auto to_edge = [&](int edge, int cell) {
    return has(contacts.liberties(edge), cell) ? edge_conductance : 0.F;
  };
  std::array<float, max_cells> voltages;
  voltages.fill(0.5F);
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (const int cell : Cells(contacts.free())) {
      float sum = to_edge(HexContacts::near_edge, cell);
      float weight = sum + to_edge(HexContacts::far_edge, cell);
      for (const int other : Cells(contacts.touching(cell) ^ bit(cell))) {
        sum += voltages[other];
        ++weight;
      }
      voltages[cell] = sum / weight;
    }
  }
  float total = 1e-6F;
  for (const int cell : Cells(contacts.free()))
    total += to_edge(HexContacts::near_edge, cell) * (1 - voltages[cell]);
  std::array<float, max_cells> currents{};
  for (const int cell : Cells(contacts.free())) {
    float& current = currents[cell];
    current = to_edge(HexContacts::near_edge, cell) * (1 - voltages[cell]) +
              to_edge(HexContacts::far_edge, cell) * voltages[cell];
    for (const int other : Cells(contacts.touching(cell)))
      current += std::abs(voltages[cell] - voltages[other]);
    current /= total;
  }
  return currents;
}

// Pairs of which the opponent answers either with the other, and so leaves the side a dead stone.
Bits captured_from(const HexContacts& contacts) {
  std::array<Bits, max_cells> killers;
  Bits captured = 0;
  for (const int cell : Cells(contacts.free())) {
    killers[cell] = contacts.killers_of(cell);
    for (const int other : Cells(killers[cell] & low_bits(cell) & ~captured)) {
      if (has(killers[other], cell) && !has(captured, cell)) captured |= bit(cell) | bit(other);
    }
  }
  return captured;
}

Bits dead_for(const HexContacts& contacts) {
  Bits dead = 0;
  for (const int cell : Cells(contacts.free())) dead |= contacts.is_dead(cell) ? bit(cell) : 0;
  return dead;
}

class HexSolver final : public ScoreSolver {
 public:
  explicit HexSolver(const GraphRules& rules)
      : rules_(rules), board_(rules.width(), rules.height()) {}

  int score(const State& state) override {
    const MemoryClaim::InUse in_use(table_.claim());
    Reached root = reach(rules_.state_of_class(rules_.class_of(state)));
    if (!root.node.is_solved()) search(root, unbounded, unbounded);
    return root.node.to_win == 0 ? 1 : -1;
  }
  bool reaches(const State& state, int wanted) override { return score(state) >= wanted; }
  bool is_vast(const State& state) const override {
    return board_.cells() - state.position.pieces() > 49;
  }

 private:
  struct Reached {
    State state;
    // The cells that were filled in for each side as captured. The winner's belong to its proof.
    Position captured;
    HexNode node;

    Bits proof() const {
      return node.proof | (node.to_win == 0 ? captured.mover : captured.opponent);
    }
  };

  Reached reach(State state) {
    Position captured;
    Position& stones = state.position;
    while (true) {
      const Bits free = board_.all() & ~stones.occupied();
      const HexContacts own(board_, state.to_move, stones.mover, free);
      const HexContacts others(board_, other(state.to_move), stones.opponent, free);
      if (own.has_won() || others.has_won()) {
        HexNode node{};
        node.solve(own.has_won(), 0);
        return {state, captured, node};
      }
      const auto give = [](Bits cells, Bits& side, Bits* proof = nullptr) {
        side |= cells;
        if (proof != nullptr) *proof |= cells;
        return cells != 0;
      };
      if (give(dead_for(own), stones.opponent) || give(dead_for(others), stones.mover) ||
          give(captured_from(own), stones.opponent, &captured.opponent) ||
          give(captured_from(others), stones.mover, &captured.mover))
        continue;
      const Position key =
          state.to_move == Side::first ? Position{~stones.mover, ~stones.opponent} : stones;
      if (const HexNode* known = table_.find(key)) return {state, captured, *known};
      const HexNode node = examine(key, own, others);
      table_.store(node);
      return {state, captured, node};
    }
  }

  HexNode examine(Position key, const HexContacts& own, const HexContacts& others) {
    const HexConnections::Result threats = connections_.between_edges(others);
    HexNode node{key, threats.must_play, threats.proof, 1};
    // If a move that can be made dead wins, then so does another: the one that wins after that
    // reply.
    for (const int cell : Cells(threats.must_play)) {
      const Bits killers = own.killers_of(cell);
      if (killers == 0) continue;
      node.must_play ^= bit(cell);
      node.proof |= bit(cell) | ((killers & node.proof) != 0 ? 0 : killers & -killers);
    }
    node.to_lose = count(node.must_play);
    if (node.must_play == 0) {
      node.solve(false, node.proof);
    } else if (const auto win = connections_.between_edges(own).wins_by_moving) {
      node.solve(true, *win);
    } else {
      order_moves(node, currents_of(own), currents_of(others));
    }
    return node;
  }

  static void order_moves(HexNode& node, const std::array<float, max_cells>& own,
                          const std::array<float, max_cells>& others) {
    std::array<int, max_cells> cells{};
    int moves = 0;
    for (const int cell : Cells(node.must_play)) cells[moves++] = cell;
    std::ranges::sort(std::span(cells).first(moves), std::greater(), [&](int cell) {
      return own[cell] + others[cell] + 4 * own[cell] * others[cell];
    });
    for (int rank = 0; rank < std::min<int>(moves, node.order.size()); ++rank)
      node.order[rank] = cells[rank] + 1;
  }

  // Brings the likeliest of the open moves into `replies`. A reply that wins rules out every move
  // outside its proof, since that would not stop it either.
  void widen(Reached& at, std::vector<std::pair<int, Reached>>& replies) {
    HexNode& node = at.node;
    while (!node.is_solved()) {
      Bits taken = 0;
      for (const auto& [cell, reply] : replies) {
        if (reply.node.to_lose == 0) return node.solve(true, reply.proof() | bit(cell));
        if (reply.node.to_win == 0) {
          node.must_play &= reply.proof();
          node.proof |= reply.proof();
        }
        taken |= bit(cell);
      }
      std::erase_if(replies, [&](const auto& reply) { return !has(node.must_play, reply.first); });
      if (node.must_play == 0) return node.solve(false, node.proof);
      const Bits rest = node.must_play & ~taken;
      if (rest == 0 || std::ssize(replies) > (2 * count(node.must_play) + 4) / 5) return;
      const std::span order(node.order);
      const auto likely = std::ranges::find_if(
          order, [&](int entry) { return entry != 0 && has(rest, entry - 1); });
      const int cell = likely != order.end() ? *likely - 1 : std::countr_zero(rest);
      const auto [mover, opponent] = at.state.position;
      replies.emplace_back(cell, reach({{opponent, mover | bit(cell)}, other(at.state.to_move)}));
    }
  }

  // Until it is solved, or one of its two numbers has come to its bound.
  void search(Reached& at, std::uint32_t win_bound, std::uint32_t loss_bound) {
    if (++searches_ % 64 == 0) check_clock();
    HexNode& node = at.node;
    std::vector<std::pair<int, Reached>> replies;
    for (widen(at, replies); !node.is_solved(); widen(at, replies)) {
      Reached* likeliest = &replies.front().second;
      std::uint64_t second = unbounded;
      std::uint64_t to_lose = 0;
      for (auto& [cell, reply] : replies) {
        to_lose += reply.node.to_win;
        if (&reply == likeliest) continue;
        second =
            std::min<std::uint64_t>(second, std::max(reply.node.to_lose, likeliest->node.to_lose));
        if (reply.node.to_lose < likeliest->node.to_lose) likeliest = &reply;
      }
      node.to_win = likeliest->node.to_lose;
      node.to_lose = std::min<std::uint64_t>(to_lose, unbounded / 2);
      if (node.to_win >= win_bound || node.to_lose >= loss_bound) break;
      // Going a little past the second best saves changing back and forth.
      search(
          *likeliest,
          loss_bound == unbounded ? unbounded : loss_bound - node.to_lose + likeliest->node.to_win,
          std::min<std::uint64_t>(win_bound, second + second / 2 + 1));
    }
    table_.store(node);
  }

  const GraphRules& rules_;
  HexBoard board_;
  HexConnections connections_{board_};
  GrowingTable<HexNode, 2> table_;
  std::uint64_t searches_ = 0;
};

}  // namespace

std::unique_ptr<ScoreSolver> make_hex_solver(const GraphRules& rules) {
  return std::make_unique<HexSolver>(rules);
}

}  // namespace plybase
