#include <algorithm>

#include "analysis/games.h"
#include "analysis/grading/position_grader.h"
#include "analysis/grading/refutation.h"

namespace plybase {
namespace {

constexpr std::uint64_t most_usual_games = 1000;

void grade_positions(Sampler& sampler, std::uint64_t positions, Agent& agent,
                     PositionGrader& grader, Progress& progress) {
  constexpr std::uint64_t most_misses = 100'000;
  for (std::uint64_t done = 0, misses = 0; done < positions;) {
    std::vector<Sampled> drawn = sampler.next(positions - done);
    std::erase_if(drawn, [&](const Sampled& one) { return !agent.plays(one.turn.state.to_move); });
    misses = drawn.empty() ? misses + 1 : 0;
    if (misses == most_misses) throw LimitError("sampling gives no position of the agent's seat");
    for (Sampled& one : drawn) {
      if (agent.use_of_history() != Agent::History::unused) sampler.add_history(one.turn);
    }
    if (agent.use_of_history() == Agent::History::needed)
      std::erase_if(drawn, [](const Sampled& one) { return !one.turn.history; });
    std::vector<Turn> unasked;
    for (const Sampled& one : drawn) {
      if (!one.decision) unasked.push_back(one.turn);
    }
    const std::vector<Decision> answers = agent.decide_all(unasked);
    auto next_answer = answers.begin();
    for (const Sampled& one : drawn) {
      grader.add(one.turn.state, one.decision ? *one.decision : *next_answer++, one.group);
      progress.update({"grading a sample", ++done, positions, "positions"});
    }
  }
}

}  // namespace

Grade grade_sample(Oracle& oracle, Agent& agent, const GradeRequest& request, Progress& progress) {
  const Game& rules = oracle.rules();
  const std::uint64_t positions = request.sample.value();
  std::mt19937_64 random(request.seed);
  Sampler sampler(oracle, request.sample_by, random, &agent, request.opponent);
  PositionGrader grader(oracle, request);
  std::map<Side, SeatGrade> seats = grader.seats(agent);
  grade_positions(sampler, positions, agent, grader, progress);
  Grade grade = grader.result();
  const std::uint64_t games = request.games.value_or(std::min(positions, most_usual_games));
  grade.sample = {positions, games, request.seed, sampler.by()};

  grade.seats = std::move(seats);
  std::uint64_t played = 0;
  const auto chances_against = [&](Agent* opponent, Side side, SeatGrade& seat) {
    std::array<Estimate, 3> shares;
    while (shares[0].count() < games) {
      const std::vector sides(
          std::min<std::uint64_t>(agent.batch_size(), games - shares[0].count()), side);
      for (const PlayedGame& game : play_games(rules, &agent, opponent, sides, random)) {
        for (int i = 0; i < 3; ++i) shares[i].add(sign(game.score) == 1 - i ? 1 : 0, played);
        keep_if_telling(rules, game, seat);
        progress.update({"playing sample games", ++played,
                         (request.opponent != nullptr ? 2 : 1) * grade.seats.size() * games,
                         "games"});
      }
    }
    return Chances{shares[0].mean(),
                   shares[1].mean(),
                   shares[2].mean(),
                   {{shares[0].interval(), shares[1].interval(), shares[2].interval()}}};
  };
  for (auto& [side, seat] : grade.seats) {
    if (games != 0) seat.vs_random = chances_against(nullptr, side, seat);
    if (games != 0 && request.opponent != nullptr)
      seat.vs_opponent = chances_against(request.opponent, side, seat);
  }
  for (auto& [side, seat] : grade.seats) {
    if (request.search != 0U) search_for_refutation(oracle, agent, side, request, seat, progress);
  }
  return grade;
}

}  // namespace plybase
