#include "analysis/grading/grade.h"

#include <algorithm>
#include <utility>

#include "analysis/games.h"
#include "analysis/grading/position_grader.h"
#include "base/text.h"
#include "notation/names.h"

namespace plybase {
namespace {

// An agent as it is graded: a resignation, or an illegal reply that counts, is the worst move.
class WithWorstMoves final : public Agent {
 public:
  WithWorstMoves(Agent& agent, Oracle& oracle, OnUnsolved on_unsolved)
      : agent_(agent), oracle_(oracle), on_unsolved_(on_unsolved) {}

  Decision decide(const Turn& turn) override { return decide_all({&turn, 1}).front(); }
  History use_of_history() const override { return agent_.use_of_history(); }
  bool plays(Side seat) const override { return agent_.plays(seat); }
  std::size_t batch_size() const override { return agent_.batch_size(); }
  std::vector<Decision> decide_all(std::span<const Turn> turns) override {
    std::vector<Decision> decisions;
    try {
      decisions = agent_.decide_all(turns);
    } catch (OutOfTime& error) {
      // Only a built-in player solves, and it gets one position at a time.
      error.prefix("the player itself has no move in position " +
                   state_text(oracle_.rules(), turns.front().state));
      throw;
    }
    for (auto turn = turns.begin(); Decision & decision : decisions) {
      const State& state = turn++->state;
      const auto likeliest = std::ranges::max_element(decision.choices, {}, &Choice::probability);
      if (likeliest != decision.choices.end() && likeliest->probability >= decision.illegal)
        decision.own_move = likeliest->move;
      decision.counted_illegal = std::exchange(decision.illegal, 0);
      const double rest = std::exchange(decision.resigns, false) ? 1 : decision.counted_illegal;
      if (rest == 0) continue;
      const std::vector<Move> worst = worst_moves(state);
      for (const Move move : worst) {
        auto choice = std::ranges::find(decision.choices, move, &Choice::move);
        if (choice == decision.choices.end()) choice = decision.choices.insert(choice, {move, 0});
        choice->probability += rest / static_cast<double>(worst.size());
      }
    }
    return decisions;
  }

 private:
  // Where the position is not solved, any move may be.
  std::vector<Move> worst_moves(const State& state) {
    try {
      std::vector<RatedMove> moves = rate_moves(oracle_, state, Detail::score);
      std::ranges::reverse(moves);
      std::vector<Move> worst = best_moves(moves);
      std::ranges::sort(worst);
      return worst;
    } catch (OutOfTime& error) {
      if (on_unsolved_ == OnUnsolved::error) {
        error.prefix("position " + state_text(oracle_.rules(), state));
        error.advise(skipping_unsolved);
        throw;
      }
    }
    const MoveList legal = oracle_.rules().moves(state);
    return {legal.begin(), legal.end()};
  }

  Agent& agent_;
  Oracle& oracle_;
  OnUnsolved on_unsolved_;
};

// Those that have a move, and a history if the agent needs one.
std::vector<GivenPosition> gradable_positions(Oracle& oracle, const Agent& agent,
                                              std::vector<GivenPosition> given, Progress& progress,
                                              const Notes& note) {
  std::erase_if(given, [&](const GivenPosition& one) {
    return oracle.rules().status(one.turn.state) != Status::playing;
  });
  if (given.empty()) throw InputError("none of the positions has a move to grade");
  std::erase_if(given,
                [&](const GivenPosition& one) { return !agent.plays(one.turn.state.to_move); });
  if (given.empty())
    throw InputError("the policy has no row for the side that moves in the positions");
  if (agent.use_of_history() == Agent::History::unused) return given;
  for (std::uint64_t done = 0; GivenPosition & one : given) {
    if (!one.turn.history) one.turn = with_route(oracle, one.turn.state);
    progress.update({"finding the moves that lead there", ++done, given.size(), "positions"});
  }
  if (agent.use_of_history() != Agent::History::needed) return given;
  const std::size_t without =
      std::erase_if(given, [](const GivenPosition& one) { return !one.turn.history; });
  if (given.empty()) {
    throw InputError(
        "the agent needs the moves that lead to a position, and none were found for any; give the "
        "positions as moves");
  }
  if (without != 0) {
    note(fmt::format("passed over {} to which no moves from the start were found",
                     counted(without, "position")),
         {});
  }
  return given;
}

Grade grade_positions(Oracle& oracle, Agent& agent, const GradeRequest& request, Progress& progress,
                      const Notes& note) {
  const std::vector<GivenPosition> given =
      gradable_positions(oracle, agent, request.positions.value(), progress, note);
  PositionGrader grader(oracle, request);
  for (std::size_t done = 0; done < given.size();) {
    std::vector<Turn> some;
    for (std::size_t i = done; i < std::min(done + agent.batch_size(), given.size()); ++i)
      some.push_back(given[i].turn);
    for (const Decision& decision : agent.decide_all(some)) {
      grader.add(given[done].turn.state, decision, done, &given[done]);
      progress.update({"grading", ++done, given.size(), "positions"});
    }
  }
  return grader.result();
}

}  // namespace

std::optional<int> SeatGrade::loses_sooner_by() const {
  if (!game_distance || shortest_loss.empty()) return std::nullopt;
  return std::max(*game_distance - moves_without_passes(shortest_loss), 0);
}

Interval Figures::bounds_of(const Estimate& figure, double most) const {
  const auto open = static_cast<double>(unsolved);
  const double all = std::max(static_cast<double>(figure.count()) + open, 1.0);
  return {figure.sum() / all, (figure.sum() + most * open) / all};
}

Grade grade_agent(Oracle& oracle, Agent& agent, const GradeRequest& request, Progress& progress,
                  const Notes& note) {
  if (request.positions && (request.sample || request.opponent != nullptr)) {
    throw InputError(Remedy{"leave out `sample` and `opponent`"},
                     "given positions are graded as they are, with no games");
  }
  if (request.sample_by && !request.sample)
    throw InputError(Remedy{"give `sample`"}, "a way of sampling needs the sample's size");
  if (!request.sample && (request.games.value_or(0) != 0 || request.search.value_or(0) != 0)) {
    throw InputError(Remedy{"leave out `games` and `search`, or give `sample` alone"}, "{}",
                     request.positions
                         ? "given positions are graded as they are, with no games"
                         : "a whole grade is exact, and needs no games and no search");
  }
  WithWorstMoves graded(agent, oracle, request.on_unsolved);
  GradeRequest with_opponent = request;
  std::optional<WithWorstMoves> opponent;
  const std::vector<Side> seats = seats_of(&agent);
  if (request.opponent != nullptr) {
    for (const Side seat : seats) require_seat(*request.opponent, other(seat), "the opponent");
    with_opponent.opponent = &opponent.emplace(*request.opponent, oracle, request.on_unsolved);
  }
  Grade grade = request.positions ? grade_positions(oracle, graded, request, progress, note)
                : request.sample  ? grade_sample(oracle, graded, with_opponent, progress)
                                  : grade_whole(oracle, graded, with_opponent, progress);
  progress.finish();
  grade.is_of_given_positions = request.positions.has_value();
  if (seats.size() == 1) grade.only_seat = seats.front();
  if (const auto& errors = grade.value_errors; errors && errors->scale_is_guessed) {
    const std::string scores =
        oracle.rules().look().style == Style::discs ? "disc differences" : "scores";
    note(errors->are_scores
             ? "some of the agent's values reach 2 in size, so they are " + scores
             : "the agent's values were taken to be outcomes from -1 to +1, as is the custom",
         {errors->are_scores ? "`value-scale outcome` takes them for outcomes"
                             : "`value-scale score` takes them for " + scores});
  }
  return grade;
}

}  // namespace plybase
