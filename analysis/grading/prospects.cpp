#include "analysis/grading/prospects.h"

#include <algorithm>
#include <deque>

#include "base/request_clock.h"
#include "search/graph/markov_chain.h"
#include "search/graph/parents.h"

namespace plybase {
namespace {

std::vector<double> chances_of_both(const MoveGraph& graph, MoveChances agent, MoveChances opponent,
                                    Side seat) {
  std::vector<double> chances(graph.children.size());
  for (Node node = 0; node < graph.size(); ++node) {
    for (std::uint32_t move = graph.first_move[node]; move < graph.first_move[node + 1]; ++move)
      chances[move] = (graph.to_move[node] == seat ? agent : opponent)[move];
  }
  return chances;
}

Chances chances_at_start(const MoveGraph& graph, MoveChances chances, const Components& components,
                         Side seat, Progress& progress) {
  MarkovChain chain(graph, chances, progress);
  chain.settle(components);
  const RandomPlay start =
      seat == Side::first ? chain.values()[0] : chain.values()[0].for_opponent();
  return {start.win, start.draw, start.loss};
}

// The game as one seat meets it: the agent keeps to its chances, and the opponent may do anything.
class SeatGame {
 public:
  SeatGame(const PositionGraph& graph, MoveChances agent, Side seat, bool has_cycles)
      : graph_(graph),
        seat_(seat),
        chances_(chances_of_both(graph, agent, uniform_chances(graph), seat)),
        components_(ComponentFinder(graph).all(chances_)),
        is_held_(graph.size()) {
    if (!has_cycles) return;
    parents_.emplace(graph, Workers(), [&](std::uint32_t move) { return chances_[move] > 0; });
    is_held_ = held_within([](Node /*node*/) { return true; });
  }

  Chances against_random(Progress& progress) const {
    return chances_at_start(graph_, chances_, components_, seat_, progress);
  }

  // The positions from which the opponent can keep the game among the allowed ones for ever. They
  // are what is left when all that may lead elsewhere, or to an end, has been struck out.
  std::vector<bool> held_within(const std::function<bool(Node)>& is_allowed) const {
    std::vector<bool> is_held(graph_.size(), true);
    std::vector<std::uint32_t> ways_left(graph_.size());
    std::vector<Node> struck;
    for (Node node = 0; node < graph_.size(); ++node) {
      ways_left[node] = is_agents(node) ? 1 : graph_.children_of(node).size();
      if (graph_.is_over(node) || !is_allowed(node)) struck.push_back(node);
    }
    for (const Node node : struck) is_held[node] = false;
    while (!struck.empty()) {
      const Node child = struck.back();
      struck.pop_back();
      for (const Edge edge : parents_.value().of(child)) {
        const Node parent = edge.node();
        if (!is_held[parent] || --ways_left[parent] != 0) continue;
        is_held[parent] = false;
        struck.push_back(parent);
      }
    }
    return is_held;
  }

  // Its chance to win less its chance to lose, if the opponent makes that as low as can be. Policy
  // iteration never finds out by itself that going round beats losing, so the opponent begins by
  // holding the game wherever it can, and changes a reply only for a better one.
  double against_best_response(Progress& progress) const {
    std::vector<double> chances = chances_;
    std::vector<std::uint32_t> replies(graph_.size());
    std::vector<double> leads(graph_.size());
    MarkovChain chain(graph_, chances, progress);
    ComponentFinder finder(graph_);
    components_.for_each([&](std::span<const Node> component) {
      for (const Node node : component)
        replies[node] = is_held_[node] ? move_that_holds(node) : graph_.first_move[node];
      const bool is_cycle = has_cycle(graph_, component);
      if (!is_cycle) improve(component, replies, leads);
      do {
        for (const Node node : component) {
          for (std::uint32_t move = graph_.first_move[node];
               !is_agents(node) && move < graph_.first_move[node + 1]; ++move)
            chances[move] = move == replies[node] ? 1 : 0;
        }
        is_cycle ? chain.settle(finder.among(component, chances)) : chain.settle(component);
        for (const Node node : component)
          leads[node] = view_sign(seat_, Side::first) *
                            (chain.values()[node].win - chain.values()[node].loss) +
                        0.0;
      } while (is_cycle && improve(component, replies, leads));
    });
    return leads[0];
  }

  // The lowest score that the agent can be led to, and of those games the one that it is likeliest
  // to go along with.
  void find_refutation(SeatGrade& grade) const {
    const std::vector<Lowest> lowest = lowest_ends();
    if (!grade.game_value || lowest[0].score >= *grade.game_value) return;
    grade.refutation_score = lowest[0].score;
    grade.refutation_chance = lowest[0].chance;
    std::vector<bool> has_come(graph_.size());
    Node node = 0;
    for (; !graph_.is_over(node) && !has_come[node];) {
      has_come[node] = true;
      const std::uint32_t move = lowest[node].move;
      grade.refutation.push_back(graph_.moves(node)[move - graph_.first_move[node]]);
      node = graph_.children[move];
    }
    grade.refutation_is_endless = !graph_.is_over(node);
  }

  // Breadth first, in which a pass takes no step.
  std::vector<Move> shortest_game_to(int score) const {
    std::vector<Node> parents(graph_.size(), no_node);
    std::vector<Move> moves(graph_.size());
    parents[0] = 0;
    for (std::deque<Node> waiting = {0}; !waiting.empty();) {
      Node node = waiting.front();
      waiting.pop_front();
      if (graph_.is_over(node) && graph_.results[node] * view_sign(seat_, Side::first) == score) {
        std::vector<Move> game;
        for (; node != 0; node = parents[node]) game.push_back(moves[node]);
        return {game.rbegin(), game.rend()};
      }
      for (std::uint32_t at = graph_.first_move[node]; const Move move : graph_.moves(node)) {
        const Node child = graph_.children[at];
        if (chances_[at++] == 0 || parents[child] != no_node) continue;
        parents[child] = node;
        moves[child] = move;
        move == pass_move ? waiting.push_front(child) : waiting.push_back(child);
      }
    }
    return {};
  }

 private:
  struct Lowest {
    int score = INT32_MAX;
    std::uint32_t move = 0;
    double chance = 1;
  };

  bool is_agents(Node node) const { return graph_.to_move[node] == seat_; }

  std::uint32_t move_that_holds(Node node) const {
    std::uint32_t move = graph_.first_move[node];
    while (chances_[move] == 0 || !is_held_[graph_.children[move]]) ++move;
    return move;
  }

  // Returns whether a reply has changed. Each gain is passed on within the sweep.
  bool improve(std::span<const Node> component, std::vector<std::uint32_t>& replies,
               std::vector<double>& leads) const {
    constexpr double rounding = 1e-11;
    bool has_changed = false;
    for (const Node node : component) {
      if (graph_.is_over(node)) continue;
      const auto lead_after = [&](std::uint32_t move) { return leads[graph_.children[move]]; };
      double mean = 0;
      for (std::uint32_t move = graph_.first_move[node]; move < graph_.first_move[node + 1];
           ++move) {
        mean += chances_[move] * lead_after(move);
        if (is_agents(node) || lead_after(move) >= lead_after(replies[node]) - rounding) continue;
        replies[node] = move;
        has_changed = true;
      }
      leads[node] = is_agents(node) ? mean : lead_after(replies[node]);
    }
    return has_changed;
  }

  std::vector<Lowest> lowest_ends() const {
    std::vector<Lowest> lowest(graph_.size());
    std::vector<bool> is_open(graph_.size());
    std::vector<bool> is_waiting(graph_.size());
    std::deque<Node> waiting;
    Pacer pacer;
    components_.for_each([&](std::span<const Node> component) {
      for (const Node node : component) {
        is_open[node] = is_waiting[node] = true;
        waiting.push_back(node);
        if (is_held_[node]) lowest[node] = {0, move_that_holds(node)};
        if (graph_.is_over(node))
          lowest[node].score = graph_.results[node] * view_sign(seat_, Side::first);
      }
      for (; !waiting.empty(); waiting.pop_front(), pacer.add()) {
        is_waiting[waiting.front()] = false;
        if (!lower(waiting.front(), lowest) || component.size() == 1) continue;
        for (const Edge edge : parents_.value().of(waiting.front())) {
          const Node parent = edge.node();
          if (is_open[parent] && !is_waiting[parent]) waiting.push_back(parent);
          is_waiting[parent] = is_open[parent];
        }
      }
      for (const Node node : component) is_open[node] = false;
    });
    return lowest;
  }

  // Returns whether a move has given the position a lower end, or a likelier one.
  bool lower(Node node, std::vector<Lowest>& lowest) const {
    bool has_changed = false;
    Lowest& here = lowest[node];
    for (std::uint32_t move = graph_.first_move[node]; move < graph_.first_move[node + 1]; ++move) {
      const Lowest& next = lowest[graph_.children[move]];
      const double chance = next.chance * (is_agents(node) ? chances_[move] : 1);
      if (chances_[move] == 0 || next.score > here.score ||
          (next.score == here.score && chance <= here.chance * (1 + 1e-6)))
        continue;
      here = {next.score, move, chance};
      has_changed = true;
    }
    return has_changed;
  }

  const PositionGraph& graph_;
  Side seat_;
  // The opponent's are uniform.
  std::vector<double> chances_;
  Components components_;
  std::optional<ParentLists> parents_;
  // Where the opponent can keep the game from ever ending.
  std::vector<bool> is_held_;
};

}  // namespace

std::vector<double> uniform_chances(const MoveGraph& graph) {
  std::vector<double> chances;
  chances.reserve(graph.children.size());
  for (Node node = 0; node < graph.size(); ++node) {
    const std::size_t moves = graph.children_of(node).size();
    if (moves != 0) chances.insert(chances.end(), moves, 1 / static_cast<double>(moves));
  }
  return chances;
}

Chances chances_against(const MoveGraph& graph, MoveChances agent, MoveChances opponent, Side seat,
                        Progress& progress) {
  const std::vector<double> chances = chances_of_both(graph, agent, opponent, seat);
  return chances_at_start(graph, chances, ComponentFinder(graph).all(chances), seat, progress);
}

void grade_seat(Oracle& oracle, const PositionGraph& graph, MoveChances agent, Side seat,
                SeatGrade& grade, Progress& progress) {
  const SeatGame game(graph, agent, seat, oracle.rules().has_cycles());
  grade.vs_random = game.against_random(progress);
  grade.vs_best_response = game.against_best_response(progress);
  game.find_refutation(grade);
  if (grade.game_distance) grade.shortest_loss = game.shortest_game_to(grade.game_value.value());
  grade.endless_wins = 0;
  if (!oracle.rules().has_cycles()) return;
  const std::vector<bool> is_held = game.held_within([&](Node node) {
    return oracle.values(graph.state(node), Detail::score).score *
               view_sign(seat, graph.to_move[node]) >
           0;
  });
  for (Node node = 0; node < graph.size(); ++node) {
    if (is_held[node] && graph.to_move[node] == seat && ++*grade.endless_wins == 1)
      grade.first_endless_win = graph.state(node);
  }
}

}  // namespace plybase
