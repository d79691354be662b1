#include "analysis/grading/position_grader.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "notation/names.h"

namespace plybase {
namespace {

constexpr std::size_t worst_kept = 10;

// Rounded, so that the order does not hang on the last digits of a probability. Among equals the
// earlier position comes first, since it is met more often.
auto cost_order(const Mistake& mistake) {
  return std::tuple(-std::llround(mistake.regret * 1e6),
                    -std::llround(mistake.blunder_chance * 1e6), mistake.stage);
}

}  // namespace

void PositionGrader::add(const State& state, const Decision& decision, std::uint64_t group,
                         std::optional<std::size_t> row) {
  const RequestClock::Running timed;
  ++grade_.positions;
  ++by_origin_[decision.origin];
  grade_.illegal.add(decision.counted_illegal, group);
  try {
    const bool has_choice = oracle_.rules().moves(state).size() > 1;
    const std::vector<RatedMove> moves =
        has_choice ? rate_moves(oracle_, state, Detail::score) : std::vector<RatedMove>();
    if (decision.value) add_value(state, *decision.value, group);
    if (has_choice) add_moves(state, decision, moves, group);
  } catch (OutOfTime& error) {
    skip_or_throw(error, row ? fmt::format("{} {}", request_.row_name, *row)
                             : "position " + state_text(oracle_.rules(), state));
    ++grade_.unsolved;
  }
}

std::optional<int> PositionGrader::game_value() {
  try {
    return oracle_.values(oracle_.rules().start_state(), Detail::score).score;
  } catch (OutOfTime& error) {
    skip_or_throw(error, "the start of " + oracle_.rules().name());
    return std::nullopt;
  }
}

void PositionGrader::skip_or_throw(OutOfTime& error, const std::string& place) const {
  if (request_.on_unsolved == OnUnsolved::skip) return;
  error.prefix(place);
  error.advise(skipping_unsolved);
  throw;
}

void PositionGrader::add_moves(const State& state, const Decision& decision,
                               const std::vector<RatedMove>& moves, std::uint64_t group) {
  Mistake mistake{state, oracle_.rules().stage(state)};
  mistake.score = moves.front().values.score;
  double costliest = 0;
  for (const RatedMove& move : moves) {
    const double probability = decision.probability_of(move.move);
    const double cost = probability * (mistake.score - move.values.score);
    mistake.regret += cost;
    if (sign(move.values.score) < sign(mistake.score)) mistake.blunder_chance += probability;
    if (cost <= costliest + 1e-12) continue;
    costliest = cost;
    mistake.played = {move.move, probability};
    mistake.played_score = move.values.score;
  }
  for (MistakeTotals* totals : {&grade_.totals, &grade_.by_pieces[mistake.stage]}) {
    totals->regret.add(mistake.regret, group);
    if (sign(moves.back().values.score) != sign(mistake.score))
      totals->blunders.add(mistake.blunder_chance, group);
  }
  if (costliest == 0) return;
  mistake.illegal_chance = decision.counted_illegal;
  mistake.best = best_moves(moves);
  std::ranges::sort(mistake.best);
  consider(mistake);
}

void PositionGrader::consider(const Mistake& mistake) {
  std::vector<Mistake>& worst = grade_.worst;
  if (worst.size() == worst_kept && cost_order(worst.back()) <= cost_order(mistake)) return;
  const auto class_of = [&](const Mistake& one) { return oracle_.rules().class_of(one.state); };
  if (const auto twin = std::ranges::find(worst, class_of(mistake), class_of);
      twin != worst.end()) {
    if (cost_order(*twin) <= cost_order(mistake)) return;
    worst.erase(twin);
  }
  worst.insert(std::ranges::upper_bound(worst, cost_order(mistake), {}, cost_order), mistake);
  if (worst.size() > worst_kept) worst.pop_back();
}

void PositionGrader::add_value(const State& state, double value, std::uint64_t group) {
  const int score = oracle_.values(state, Detail::score).score;
  const RandomEstimate random = oracle_.random_play({&state, 1}, playouts()).front();
  largest_value_ = std::max(largest_value_, std::abs(value));
  const auto add_to = [&](ValueError& errors, double true_value, int most) {
    errors.absolute.add(std::abs(value - true_value), group);
    errors.squared.add((value - true_value) * (value - true_value), group);
    errors.most = largest_value_ + most;
  };
  const double outcome = random.mean.win - random.mean.loss;
  add_to(as_outcomes_.minimax, sign(score), 1);
  add_to(as_scores_.minimax, score, oracle_.rules().max_score());
  add_to(as_outcomes_.random, outcome, 1);
  add_to(as_scores_.random, random.mean.score, oracle_.rules().max_score());
  if (random.is_exact()) return;
  ++estimated_;
  as_outcomes_.squared_playout_errors +=
      std::max(1 - random.mean.draw - outcome * outcome, 0.0) / random.playouts;
  as_scores_.squared_playout_errors += random.score_error * random.score_error;
}

Playouts PositionGrader::playouts() const {
  // Their error is then far below that of a learnt value.
  constexpr int usual_count = 10'000;
  return {request_.playouts.value_or(usual_count), static_cast<int>(request_.seed)};
}

Grade PositionGrader::result() const {
  Grade grade = grade_;
  if (by_origin_[Decision::computed] < grade.positions) {
    grade.coverage = {by_origin_[Decision::listed], by_origin_[Decision::symmetric],
                      by_origin_[Decision::missing]};
  }
  const bool is_guessed = !request_.value_scale && oracle_.rules().wins_have_margins();
  // A learnt value may overshoot 1 a little; a disc difference goes far past it.
  if (is_guessed && largest_value_ > 1.25 && largest_value_ < 2) {
    throw InputError(Remedy{"`value-scale outcome` or `value-scale score` says which"},
                     "the agent's values reach {:.2f} in size, so they may be outcomes that "
                     "overshoot 1, or small {}",
                     largest_value_,
                     oracle_.rules().look().style == Style::discs ? "disc differences" : "scores");
  }
  const bool are_scores =
      is_guessed ? largest_value_ >= 2 : request_.value_scale == ValueScale::score;
  const ScaleErrors& sums = are_scores ? as_scores_ : as_outcomes_;
  if (sums.minimax.absolute.count() == 0) return grade;
  grade.value_errors = {
      are_scores,
      is_guessed,
      sums.minimax,
      sums.random,
      estimated_,
      playouts().count,
      std::sqrt(sums.squared_playout_errors / static_cast<double>(sums.random.absolute.count()))};
  return grade;
}

}  // namespace plybase
