#include <algorithm>

#include "analysis/grading/position_grader.h"
#include "analysis/grading/prospects.h"
#include "base/text.h"
#include "games/graph_rules.h"
#include "games/position_graph.h"

namespace plybase {
namespace {

// The file knows the size at once, unless it has a horizon or is a book.
PositionGraph whole_graph(Oracle& oracle, bool has_opponent, MemoryClaim& claim) {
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
    const CellOracle* cells = oracle.of_cells();
    const GraphRules* rules = oracle.rules().graph_rules();
    const double least_positions =
        rules != nullptr ? rules->classes_from(rules->start_state()) / 2
        : !oracle.has_table()
            ? 0
            : static_cast<double>(cells != nullptr ? cells->stored_game()->orientations() / 2
                                                   : oracle.stored_classes());
    if (least_positions <= static_cast<double>(max_positions_graded_whole)) {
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

// Gives the chance of each of the graph's moves. Hands each decision to the grader, if there is
// one.
std::vector<double> ask_everywhere(const PositionGraph& graph, Agent& agent, PositionGrader* grader,
                                   Progress& progress) {
  std::vector<double> chances = uniform_chances(graph);
  const bool has_history = agent.use_of_history() != Agent::History::unused;
  const std::vector<Node> parents = has_history ? graph.first_parents() : std::vector<Node>();
  for (std::uint32_t next = 0; next < graph.size();) {
    std::vector<std::uint32_t> indices;
    std::vector<Turn> turns;
    for (; next < graph.size() && turns.size() < agent.batch_size(); ++next) {
      if (graph.is_over(next) || graph.moves(next)[0] == pass_move ||
          !agent.plays(graph.state(next).to_move))
        continue;
      indices.push_back(next);
      turns.push_back({graph.state(next)});
      if (has_history) turns.back().history = graph.way_to(next, parents);
    }
    const std::vector<Decision> decided = agent.decide_all(turns);
    for (std::size_t i = 0; i < turns.size(); ++i) {
      if (grader != nullptr) grader->add(turns[i].state, decided[i], indices[i]);
      for (std::uint32_t at = graph.first_move[indices[i]];
           const Move move : graph.moves(indices[i]))
        chances[at++] = decided[i].probability_of(move);
    }
    progress.update(
        {grader != nullptr ? "grading" : "asking the opponent", next, graph.size(), "positions"});
  }
  return chances;
}

}  // namespace

Grade grade_whole(Oracle& oracle, Agent& agent, const GradeRequest& request, Progress& progress) {
  MemoryClaim claim;
  const PositionGraph graph = whole_graph(oracle, request.opponent != nullptr, claim);
  PositionGrader grader(oracle, request);
  const std::vector<double> decisions = ask_everywhere(graph, agent, &grader, progress);
  Grade grade = grader.result();
  grade.seats = grader.seats(agent);
  for (auto& [side, seat] : grade.seats) grade_seat(oracle, graph, decisions, side, seat, progress);
  if (request.opponent == nullptr) return grade;
  const std::vector<double> replies = ask_everywhere(graph, *request.opponent, nullptr, progress);
  for (auto& [side, seat] : grade.seats)
    seat.vs_opponent = chances_against(graph, decisions, replies, side, progress);
  return grade;
}

}  // namespace plybase
