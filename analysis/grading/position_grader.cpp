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

Mistake cost_of(Oracle& oracle, const State& state, const Decision& decision) {
  Mistake mistake{state, oracle.rules().stage(state)};
  mistake.illegal_chance = decision.counted_illegal;
  if (const MoveList legal = oracle.rules().moves(state); legal.size() == 1) {
    mistake.best = {legal[0]};
    return mistake;
  }
  const std::vector<RatedMove> moves = rate_moves(oracle, state, Detail::score);
  mistake.score = moves.front().values.score;
  mistake.is_critical = sign(moves.back().values.score) != sign(mistake.score);
  mistake.best = best_moves(moves);
  std::ranges::sort(mistake.best);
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
  return mistake;
}

// Those of a won position's score-keeping moves that are not the quickest. Nothing if the distances
// cannot be had, which is no reason to give up the position's other figures.
std::optional<std::vector<Move>> slow_wins(Oracle& oracle, const Mistake& won) try {
  const Values quickest = oracle.values(won.state, Detail::minimax);
  if (!quickest.has_distance) return std::nullopt;
  std::vector<Move> slow = won.best;
  std::erase_if(slow, [&](Move move) { return oracle.is_worth(won.state, move, quickest); });
  return slow;
} catch (const OutOfTime&) {
  return std::nullopt;
}

}  // namespace

void PositionGrader::add(const State& state, const Decision& decision, std::uint64_t group,
                         const GivenPosition* given) {
  const RequestClock::Running timed;
  ++by_origin_[decision.origin];
  GradedPosition graded{state, decision, given};
  try {
    Mistake cost = cost_of(oracle_, state, decision);
    if (decision.value) add_value(state, *decision.value, group);
    graded.cost = std::move(cost);
  } catch (OutOfTime& error) {
    skip_or_throw(error, given != nullptr ? fmt::format("{} {}", request_.row_name, given->row)
                                          : "position " + state_text(oracle_.rules(), state));
  }
  std::vector<MistakeTotals*> totals;
  const auto count_in = [&](Figures& figures) {
    ++figures.positions;
    figures.unsolved += graded.cost ? 0 : 1;
    figures.illegal.add(decision.counted_illegal, group);
    totals.push_back(&figures.totals);
  };
  totals.reserve(3);
  count_in(grade_);
  if (given != nullptr && given->group) count_in(grade_.groups[*given->group]);
  if (graded.cost && oracle_.rules().moves(state).size() > 1) {
    totals.push_back(&grade_.by_pieces[graded.cost->stage]);
    add_cost(*graded.cost, decision, group, totals);
  }
  if (request_.on_graded) request_.on_graded(graded);
}

std::map<Side, SeatGrade> PositionGrader::seats(const Agent& agent) {
  const Game& rules = oracle_.rules();
  const State start = rules.start_state();
  std::map<Side, SeatGrade> seats;
  for (const Side side : seats_of(&agent)) seats[side] = {};
  try {
    const int score = oracle_.values(start, Detail::score).score;
    for (auto& [side, seat] : seats) seat.game_value = view_sign(side, start.to_move) * score;
  } catch (OutOfTime& error) {
    skip_or_throw(error, "the start of " + rules.name());
  }
  for (auto& [side, seat] : seats) {
    try {
      if (seat.game_value != -rules.max_score()) continue;
      if (const Values values = oracle_.values(start, Detail::minimax); values.has_distance)
        seat.game_distance = values.distance;
    } catch (const OutOfTime&) {
      // The grade does without it.
    }
  }
  return seats;
}

void PositionGrader::skip_or_throw(OutOfTime& error, const std::string& place) const {
  if (request_.on_unsolved == OnUnsolved::skip) return;
  error.prefix(place);
  error.advise(skipping_unsolved);
  throw;
}

void PositionGrader::add_cost(const Mistake& cost, const Decision& decision, std::uint64_t group,
                              std::span<MistakeTotals* const> totals) {
  const std::optional<std::vector<Move>> slow =
      cost.score > 0 && cost.best.size() > 1 ? slow_wins(oracle_, cost) : std::vector<Move>();
  double slow_chance = 0;
  for (const Move move : slow.value_or(std::vector<Move>()))
    slow_chance += decision.probability_of(move);
  for (MistakeTotals* one : totals) {
    one->regret.add(cost.regret, group);
    if (cost.is_critical) one->blunders.add(cost.blunder_chance, group);
    if (!slow) ++one->wins_without_distance;
    if (slow && !slow->empty()) one->slow_wins.add(slow_chance, group);
  }
  if (cost.played.probability > 0) consider(cost);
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
