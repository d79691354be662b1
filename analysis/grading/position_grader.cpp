#include "analysis/grading/position_grader.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "lookup/answer.h"

namespace plybase {
namespace {

constexpr std::size_t worst_kept = 10;

// Rounded, so that the order does not hang on the last digits of a probability. Among equals the
// earlier position comes first, since it is met more often.
auto cost_order(const Mistake& mistake) {
  return std::tuple(-std::llround(mistake.regret * 1e6),
                    -std::llround(mistake.blunder_chance * 1e6), mistake.state.position.pieces());
}

}  // namespace

void PositionGrader::ErrorSums::add(double error) {
  ++count;
  absolute += std::abs(error);
  squared += error * error;
}

ValueError PositionGrader::ErrorSums::mean() const {
  return {absolute / static_cast<double>(count), std::sqrt(squared / static_cast<double>(count))};
}

void PositionGrader::add(const State& state, const Decision& decision) {
  ++grade_.positions;
  ++by_origin_[decision.origin];
  if (decision.value) add_value(state, *decision.value);
  if (count(oracle_.rules().placements(state.position)) < 2) return;

  std::vector<RatedMove> moves = rate_moves(oracle_, state, Detail::minimax);
  Mistake mistake{state};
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
  for (MistakeTotals* totals : {&grade_.totals, &grade_.by_pieces[state.position.pieces()]}) {
    ++totals->with_choice;
    totals->regret += mistake.regret;
    if (sign(moves.back().values.score) != sign(mistake.score)) ++totals->critical;
    totals->blunders += mistake.blunder_chance;
  }
  if (costliest == 0) return;
  mistake.best = best_moves(moves);
  std::ranges::sort(mistake.best);
  consider(mistake);
}

void PositionGrader::consider(const Mistake& mistake) {
  std::vector<Mistake>& worst = grade_.worst;
  if (worst.size() == worst_kept && cost_order(worst.back()) <= cost_order(mistake)) return;
  const auto class_of = [&](const Mistake& one) {
    return oracle_.rules().class_of(one.state.position);
  };
  if (const auto twin = std::ranges::find(worst, class_of(mistake), class_of);
      twin != worst.end()) {
    if (cost_order(*twin) <= cost_order(mistake)) return;
    worst.erase(twin);
  }
  worst.insert(std::ranges::upper_bound(worst, cost_order(mistake), {}, cost_order), mistake);
  if (worst.size() > worst_kept) worst.pop_back();
}

void PositionGrader::add_value(const State& state, double value) {
  const Values truth = oracle_.values(state.position);
  largest_value_ = std::max(largest_value_, std::abs(value));
  as_outcomes_.minimax.add(value - sign(truth.score));
  as_scores_.minimax.add(value - truth.score);
  if (!truth.random) return;
  as_outcomes_.random.add(value - (truth.random->win - truth.random->loss));
  as_scores_.random.add(value - truth.random->score);
}

Grade PositionGrader::result() const {
  Grade grade = grade_;
  if (by_origin_[Decision::computed] < grade.positions) {
    grade.coverage = {by_origin_[Decision::listed], by_origin_[Decision::symmetric],
                      by_origin_[Decision::missing]};
  }
  // A learnt value may overshoot 1 a little; a disc difference goes far past it.
  const bool is_guessed = !scale_ && oracle_.rules().max_score() > 1;
  const bool are_scores = is_guessed ? largest_value_ >= 2 : scale_ == ValueScale::score;
  const ScaleSums& sums = are_scores ? as_scores_ : as_outcomes_;
  if (sums.minimax.count == 0) return grade;
  grade.value_errors = {sums.minimax.count, are_scores, is_guessed, sums.minimax.mean(),
                        sums.random.count == 0 ? std::nullopt : std::optional(sums.random.mean())};
  return grade;
}

}  // namespace plybase
