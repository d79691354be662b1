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

void PositionGrader::add(const State& state, const Decision& decision, std::uint64_t group) {
  const RequestClock::Running timed;
  ++grade_.positions;
  ++by_origin_[decision.origin];
  if (decision.value) add_value(state, *decision.value, group);
  if (count(oracle_.rules().placements(state.position)) < 2) return;

  std::vector<RatedMove> moves = rate_moves(oracle_, state, Detail::score);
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
    totals->regret.add(mistake.regret, group);
    if (sign(moves.back().values.score) != sign(mistake.score))
      totals->blunders.add(mistake.blunder_chance, group);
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

void PositionGrader::add_value(const State& state, double value, std::uint64_t group) {
  // Without a table, random-play values would cost most of the time, and cover only the last moves.
  const Values truth = oracle_.has_all_positions()
                           ? oracle_.values(state.position)
                           : oracle_.values(state.position, Detail::score).cut_to(Detail::score);
  largest_value_ = std::max(largest_value_, std::abs(value));
  const auto add_to = [&](ValueError& errors, double true_value, int most) {
    errors.absolute.add(std::abs(value - true_value), group);
    errors.squared.add((value - true_value) * (value - true_value), group);
    errors.most = largest_value_ + most;
  };
  add_to(as_outcomes_.minimax, sign(truth.score), 1);
  add_to(as_scores_.minimax, truth.score, oracle_.rules().max_score());
  if (!truth.random) return;
  add_to(as_outcomes_.random, truth.random->win - truth.random->loss, 1);
  add_to(as_scores_.random, truth.random->score, oracle_.rules().max_score());
}

Grade PositionGrader::result() const {
  Grade grade = grade_;
  if (by_origin_[Decision::computed] < grade.positions) {
    grade.coverage = {by_origin_[Decision::listed], by_origin_[Decision::symmetric],
                      by_origin_[Decision::missing]};
  }
  // A learnt value may overshoot 1 a little; a disc difference goes far past it.
  const bool is_guessed = !scale_ && oracle_.rules().wins_have_margins();
  const bool are_scores = is_guessed ? largest_value_ >= 2 : scale_ == ValueScale::score;
  const ScaleErrors& sums = are_scores ? as_scores_ : as_outcomes_;
  if (sums.minimax.absolute.count() == 0) return grade;
  grade.value_errors = {
      are_scores, is_guessed, sums.minimax,
      sums.random.absolute.count() == 0 ? std::nullopt : std::optional(sums.random)};
  return grade;
}

}  // namespace plybase
