#include "analysis/grading/grade.h"

#include <cmath>
#include <utility>

#include "notation/names.h"

namespace plybase {
namespace {

// A sampled figure comes with its interval.
void set_figure(Json& json, const std::string& name, double figure,
                std::optional<Interval> interval) {
  json.set(name, figure);
  if (interval) json.set(name + "_interval", std::vector{interval->low, interval->high});
}

std::optional<Interval> interval_if(bool is_sampled, const Estimate& estimate, double most) {
  return is_sampled ? std::optional(estimate.interval(most)) : std::nullopt;
}

void set_totals(Json& json, const GradeReport& report, const MistakeTotals& totals) {
  const bool is_sampled = report.grade.sample.has_value();
  json.set("critical_positions", totals.blunders.count());
  set_figure(json, "blunder_rate", totals.blunders.mean(),
             interval_if(is_sampled, totals.blunders, 1));
  json.set("choice_positions", totals.regret.count());
  set_figure(json, "mean_regret", totals.regret.mean(),
             interval_if(is_sampled, totals.regret, 2 * report.rules.max_score()));
}

Json chances_json(const Chances& chances) {
  Json json = Json::object();
  const auto interval = [&](int index) {
    return chances.intervals ? std::optional((*chances.intervals)[index]) : std::nullopt;
  };
  set_figure(json, "win", chances.win, interval(0));
  set_figure(json, "draw", chances.draw, interval(1));
  set_figure(json, "loss", chances.loss, interval(2));
  return json;
}

Json seat_json(const Game& rules, const SeatGrade& seat) {
  const bool is_refuted = !seat.refutation.empty();
  return Json::object()
      .set("game_value", seat.game_value)
      .set("vs_random", chances_json(seat.vs_random))
      .set("vs_opponent", seat.vs_opponent ? chances_json(*seat.vs_opponent) : Json())
      .set("vs_best_response", seat.vs_best_response)
      .set("refutation", move_names(rules, seat.refutation))
      .set("refutation_score", is_refuted ? Json(seat.refutation_score) : Json())
      .set("refutation_probability", is_refuted ? Json(seat.refutation_chance) : Json())
      .set("refutation_endless", is_refuted ? Json(seat.refutation_is_endless) : Json())
      .set("endless_wins", seat.endless_wins)
      .set("endless_win_board",
           seat.first_endless_win ? Json(rules.board_of(*seat.first_endless_win)) : Json());
}

Json mistake_json(const Game& rules, const Mistake& mistake) {
  return Json::object()
      .set("board", rules.board_of(mistake.state))
      .set("to_move", number(mistake.state.to_move))
      .set("score", mistake.score)
      .set("regret", mistake.regret)
      .set("blunder_probability", mistake.blunder_chance)
      .set("move", rules.move_name(mistake.played.move))
      .set("action", rules.action_of(mistake.played.move))
      .set("move_probability", mistake.played.probability)
      .set("illegal_probability", mistake.illegal_chance)
      .set("move_score", mistake.played_score)
      .set("best", move_names(rules, mistake.best));
}

Json error_json(const ValueError& error, bool is_sampled) {
  Json json = Json::object();
  set_figure(json, "mean_absolute", error.absolute.mean(),
             interval_if(is_sampled, error.absolute, error.most));
  std::optional<Interval> roots = interval_if(is_sampled, error.squared, error.most * error.most);
  if (roots) roots = {std::sqrt(roots->low), std::sqrt(roots->high)};
  set_figure(json, "root_mean_square", std::sqrt(error.squared.mean()), roots);
  return json;
}

Json errors_json(const ValueErrors& errors, bool is_sampled) {
  Json random = error_json(errors.random, is_sampled);
  Json estimated;
  if (errors.estimated != 0) {
    estimated = std::exchange(random, {})
                    .set("estimated_positions", errors.estimated)
                    .set("playouts", errors.playouts)
                    .set("playout_error", errors.playout_error);
  }
  return Json::object()
      .set("positions", errors.minimax.absolute.count())
      .set("scale", errors.are_scores ? "score" : "outcome")
      .set("minimax", error_json(errors.minimax, is_sampled))
      .set("random", std::move(random))
      .set("random_estimate", std::move(estimated));
}

Json sample_json(const Sample& sample) {
  return Json::object()
      .set("positions", sample.positions)
      .set("games", sample.games)
      .set("seed", sample.seed)
      .set("by", sampling_name(sample.by));
}

Json coverage_json(const Coverage& coverage) {
  return Json::object()
      .set("listed", coverage.listed)
      .set("symmetric", coverage.symmetric)
      .set("missing", coverage.missing);
}

}  // namespace

Json grade_json(const GradeReport& report) {
  const Grade& grade = report.grade;
  Json json = Json::object()
                  .set("game", report.rules.name())
                  .set("agent", report.agent)
                  .set("opponent", report.opponent);
  json.set("sample", grade.sample ? sample_json(*grade.sample) : Json())
      .set("positions", grade.positions);
  set_totals(json, report, grade.totals);
  const auto bounds = [&](const Estimate& figure, double most) {
    const auto [low, high] = grade.bounds_of(figure, most);
    return grade.unsolved == 0 ? Json() : Json(std::vector{low, high});
  };
  if (grade.unsolved == grade.positions) json.set("blunder_rate", {}).set("mean_regret", {});
  json.set("unsolved", grade.unsolved)
      .set("blunder_rate_bounds", bounds(grade.totals.blunders, 1))
      .set("mean_regret_bounds", bounds(grade.totals.regret, 2 * report.rules.max_score()));
  set_figure(json, "illegal_rate", grade.illegal.mean(),
             interval_if(grade.sample.has_value(), grade.illegal, 1));
  Json stages = Json::array();
  for (const auto& [pieces, totals] : grade.by_pieces) {
    Json stage = Json::object().set("pieces", pieces);
    set_totals(stage, report, totals);
    stages.push(std::move(stage));
  }
  Json worst = Json::array();
  for (const Mistake& mistake : grade.worst) worst.push(mistake_json(report.rules, mistake));
  const auto seat = [&](Side side) {
    return grade.seats.contains(side) ? seat_json(report.rules, grade.seats.at(side)) : Json();
  };
  return json.set("by_pieces", std::move(stages))
      .set("first", seat(Side::first))
      .set("second", seat(Side::second))
      .set("worst", std::move(worst))
      .set("value_error",
           grade.value_errors ? errors_json(*grade.value_errors, grade.sample.has_value()) : Json())
      .set("policy", grade.coverage ? coverage_json(*grade.coverage) : Json());
}

}  // namespace plybase
