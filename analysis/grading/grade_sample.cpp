#include <algorithm>

#include "analysis/grading/position_grader.h"

namespace plybase {
namespace {

constexpr std::uint64_t most_games = 1000;

// A class in a random orientation, kept with a chance in proportion to its distinct orientations,
// so that all positions are equally likely. Nothing if it is not kept, or has no placement.
std::optional<State> draw_position(ClassStore& store, std::mt19937_64& random) {
  const Rules& rules = *store.game().rules;
  const auto& symmetries = rules.geometry().symmetries();
  const Position position = store.position_at(random() % store.game().classes());
  const bool is_kept =
      static_cast<int>(random() % symmetries.size()) < rules.geometry().orientations(position);
  if (!is_kept || rules.placements(position) == 0) return std::nullopt;
  return rules.in_turn(symmetries[random() % symmetries.size()].apply(position));
}

void play_one_game(const Rules& rules, Agent& agent, Side seat, std::mt19937_64& random,
                   SeatGrade& grade) {
  State state = rules.start_state();
  std::vector<Move> game;
  double chance = 1;
  for (MoveList moves = rules.moves(state.position); !moves.empty();
       moves = rules.moves(state.position)) {
    const bool is_asked = state.to_move == seat && moves[0] != pass_move;
    const Decision decision =
        is_asked ? agent.decide(state) : Decision::uniform({moves.begin(), moves.end()});
    game.push_back(decision.draw(random));
    if (is_asked) chance *= decision.probability_of(game.back());
    state = rules.play(state, game.back());
  }
  const int score = rules.final_score(state.position) * (state.to_move == seat ? 1 : -1);
  grade.win += score > 0 ? 1 : 0;
  grade.draw += score == 0 ? 1 : 0;
  grade.loss += score < 0 ? 1 : 0;
  if (score >= (grade.refutation.empty() ? grade.game_value : grade.refutation_score)) return;
  grade.refutation = game;
  grade.refutation_score = score;
  grade.refutation_chance = chance;
}

}  // namespace

Grade grade_sample(Oracle& oracle, Agent& agent, const GradeRequest& request, Progress& progress) {
  const std::uint64_t positions = request.sample.value();
  const std::uint64_t seed = request.seed;
  const Rules& rules = oracle.rules();
  if (rules.placements(rules.start()) == 0) {
    throw InputError("{} has no moves to sample", rules.name());
  }
  std::mt19937_64 random(seed);
  PositionGrader grader(oracle, request.value_scale);
  for (std::uint64_t done = 0; done < positions;) {
    const std::optional<State> state = draw_position(*oracle.store(), random);
    if (!state) continue;
    grader.add(*state, agent.decide(*state));
    progress.update({"grading a sample", ++done, positions, "positions"});
  }
  Grade grade = grader.result();
  const std::uint64_t games = std::min(positions, most_games);
  grade.sample = {positions, games, seed};

  const int value = oracle.values(rules.start(), Detail::minimax).score;
  for (const Side side : {Side::first, Side::second}) {
    SeatGrade& seat = grade.seats[number(side) - 1];
    seat.game_value = side == Side::first ? value : -value;
    for (std::uint64_t game = 0; game < games; ++game) {
      play_one_game(rules, agent, side, random, seat);
      progress.update(
          {"playing sample games", (number(side) - 1) * games + game, 2 * games, "games"});
    }
    for (double* share : {&seat.win, &seat.draw, &seat.loss}) *share /= static_cast<double>(games);
  }
  return grade;
}

}  // namespace plybase
