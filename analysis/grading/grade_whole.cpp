#include <algorithm>

#include "analysis/grading/position_grader.h"
#include "base/text.h"
#include "games/position_graph.h"

namespace plybase {
namespace {

// What the agent can expect from one position on, in one seat.
struct Prospect {
  double win = 0;
  double draw = 0;
  double loss = 0;
  // Its chance to win less its chance to lose, if the opponent makes that as low as can be.
  double exploited = 0;
  // The lowest score that it can be led to, the chance that it goes along, and the way there.
  int lowest_score = 0;
  double lowest_chance = 1;
  const PositionGraph::Edge* lowest_edge = nullptr;
};

Prospect at_the_end(int score) {
  return {score > 0 ? 1.0 : 0.0, score == 0 ? 1.0 : 0.0, score < 0 ? 1.0 : 0.0,
          static_cast<double>(sign(score)), score};
}

// `decision` is null where any move may come.
Prospect back_up(std::span<const PositionGraph::Edge> edges, const Decision* decision,
                 const std::vector<Prospect>& prospects) {
  Prospect here;
  here.exploited = decision == nullptr ? 1 : 0;
  for (const auto& edge : edges) {
    const Prospect& next = prospects[edge.child];
    const double share = decision == nullptr ? 1.0 / static_cast<double>(edges.size())
                                             : decision->probability_of(edge.move);
    if (share == 0) continue;
    here.win += share * next.win;
    here.draw += share * next.draw;
    here.loss += share * next.loss;
    here.exploited = decision == nullptr ? std::min(here.exploited, next.exploited)
                                         : here.exploited + share * next.exploited;
    const double chance = next.lowest_chance * (decision == nullptr ? 1 : share);
    if (here.lowest_edge == nullptr || next.lowest_score < here.lowest_score ||
        (next.lowest_score == here.lowest_score && chance > here.lowest_chance * (1 + 1e-6))) {
      here.lowest_score = next.lowest_score;
      here.lowest_chance = chance;
      here.lowest_edge = &edge;
    }
  }
  return here;
}

// The opponent plays uniformly where `replies` is null.
std::vector<Prospect> prospects_of(const Rules& rules, const PositionGraph& graph,
                                   const std::vector<Decision>& decisions,
                                   const std::vector<Decision>* replies, Side seat) {
  std::vector<Prospect> prospects(graph.size());
  for (const std::uint32_t index : graph.children_first()) {
    const State& state = graph.state(index);
    const bool is_agents_turn = state.to_move == seat;
    if (graph.moves(index).empty()) {
      prospects[index] = at_the_end(rules.final_score(state.position) * (is_agents_turn ? 1 : -1));
    } else {
      const std::vector<Decision>* movers = is_agents_turn ? &decisions : replies;
      prospects[index] =
          back_up(graph.moves(index), movers != nullptr ? &(*movers)[index] : nullptr, prospects);
    }
  }
  return prospects;
}

SeatGrade grade_seat(const Rules& rules, const PositionGraph& graph,
                     const std::vector<Decision>& decisions, Side seat,
                     std::optional<int> game_value) {
  const std::vector<Prospect> prospects = prospects_of(rules, graph, decisions, nullptr, seat);
  const Prospect& start = prospects[0];
  SeatGrade grade{game_value, {start.win, start.draw, start.loss}, std::nullopt, start.exploited};
  if (!game_value || start.lowest_score >= *game_value) return grade;
  grade.refutation_score = start.lowest_score;
  grade.refutation_chance = start.lowest_chance;
  for (const auto* edge = start.lowest_edge; edge != nullptr;
       edge = prospects[edge->child].lowest_edge) {
    grade.refutation.push_back(edge->move);
  }
  return grade;
}

// The file knows the size at once, unless it has a horizon or is a book.
PositionGraph whole_graph(const Oracle& oracle, bool has_opponent, MemoryClaim& claim) {
  // Measured: a position's moves, its prospects, and each player's decision there.
  const std::uint64_t bytes_per_position = has_opponent ? 450 : 300;
  const std::uint64_t most_positions =
      std::min(max_positions_graded_whole, memory_for(MemoryUse::fixed) / bytes_per_position);
  const Remedy remedy{"`sample 10000` grades a sample"};
  const auto claim_for = [&](std::uint64_t positions) {
    claim.require(positions * bytes_per_position, "grading all of " + oracle.rules().name(),
                  remedy);
  };
  try {
    if (!oracle.has_table() ||
        oracle.stored_game()->orientations() <= 2 * max_positions_graded_whole) {
      PositionGraph graph(oracle.rules(), most_positions);
      claim_for(graph.size());
      return graph;
    }
  } catch (const PositionGraph::TooLarge&) {
    if (most_positions < max_positions_graded_whole) claim_for(most_positions + 1);
  }
  throw LimitError(remedy, "{} is too large to grade whole: the limit is {} positions",
                   oracle.rules().name(), with_commas(max_positions_graded_whole));
}

// One way to each position: its parent, which comes earlier in the game, and the move from there.
class Ancestry {
 public:
  explicit Ancestry(const PositionGraph& graph) : parents_(graph.size()) {
    for (std::uint32_t index = graph.size(); index-- > 0;) {
      for (const auto& [move, child] : graph.moves(index)) parents_[child] = {index, move};
    }
  }

  std::vector<Move> history_of(std::uint32_t index) const {
    std::vector<Move> moves;
    for (; index != 0; index = parents_[index].first) moves.push_back(parents_[index].second);
    std::ranges::reverse(moves);
    return moves;
  }

 private:
  std::vector<std::pair<std::uint32_t, Move>> parents_;
};

// Hands each decision to the grader, if there is one.
std::vector<Decision> ask_everywhere(const Rules& rules, const PositionGraph& graph, Agent& agent,
                                     PositionGrader* grader, Progress& progress) {
  std::vector<Decision> decisions(graph.size(), Decision::uniform({pass_move}));
  std::optional<Ancestry> ancestry;
  if (agent.use_of_history() != Agent::History::unused) ancestry.emplace(graph);
  for (std::uint32_t next = 0; next < graph.size();) {
    std::vector<std::uint32_t> indices;
    std::vector<Turn> turns;
    for (; next < graph.size() && turns.size() < agent.batch_size(); ++next) {
      if (rules.placements(graph.state(next).position) == 0 ||
          !agent.plays(graph.state(next).to_move))
        continue;
      indices.push_back(next);
      turns.push_back({graph.state(next)});
      if (ancestry) turns.back().history = ancestry->history_of(next);
    }
    std::vector<Decision> decided = agent.decide_all(turns);
    for (std::size_t i = 0; i < turns.size(); ++i) {
      if (grader != nullptr) grader->add(turns[i].state, decided[i], indices[i]);
      decisions[indices[i]] = std::move(decided[i]);
    }
    progress.update(
        {grader != nullptr ? "grading" : "asking the opponent", next, graph.size(), "positions"});
  }
  return decisions;
}

}  // namespace

Grade grade_whole(Oracle& oracle, Agent& agent, const GradeRequest& request, Progress& progress) {
  const Rules& rules = oracle.rules();
  MemoryClaim claim;
  const PositionGraph graph = whole_graph(oracle, request.opponent != nullptr, claim);
  PositionGrader grader(oracle, request);
  const std::vector<Decision> decisions = ask_everywhere(rules, graph, agent, &grader, progress);
  Grade grade = grader.result();
  const std::optional<int> value = grader.game_value();
  for (const Side side : seats_of(&agent)) {
    grade.seats[side] =
        grade_seat(rules, graph, decisions, side, value && side == Side::second ? -*value : value);
  }
  if (request.opponent == nullptr) return grade;
  const std::vector<Decision> replies =
      ask_everywhere(rules, graph, *request.opponent, nullptr, progress);
  for (auto& [side, seat] : grade.seats) {
    const Prospect start = prospects_of(rules, graph, decisions, &replies, side)[0];
    seat.vs_opponent = {start.win, start.draw, start.loss};
  }
  return grade;
}

}  // namespace plybase
