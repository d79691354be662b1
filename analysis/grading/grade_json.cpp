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
  const bool is_sampled = report.grade.has_intervals();
  json.set("critical_positions", totals.blunders.count());
  set_figure(json, "blunder_rate", totals.blunders.mean(),
             interval_if(is_sampled, totals.blunders, 1));
  json.set("choice_positions", totals.regret.count());
  set_figure(json, "mean_regret", totals.regret.mean(),
             interval_if(is_sampled, totals.regret, 2 * report.rules.max_score()));
  json.set("slow_win_positions", totals.slow_wins.count());
  set_figure(json, "slow_win_rate", totals.slow_wins.mean(),
             interval_if(is_sampled, totals.slow_wins, 1));
  if (totals.slow_wins.count() == 0 && totals.wins_without_distance != 0)
    json.set("slow_win_rate", {});
  json.set("wins_without_distance", totals.wins_without_distance);
}

void set_figures(Json& json, const GradeReport& report, const Figures& figures) {
  json.set("positions", figures.positions);
  set_totals(json, report, figures.totals);
  const auto bounds = [&](const Estimate& figure, double most) {
    const auto [low, high] = figures.bounds_of(figure, most);
    return figures.unsolved == 0 ? Json() : Json(std::vector{low, high});
  };
  if (figures.unsolved == figures.positions)
    json.set("blunder_rate", {}).set("mean_regret", {}).set("slow_win_rate", {});
  json.set("unsolved", figures.unsolved)
      .set("blunder_rate_bounds", bounds(figures.totals.blunders, 1))
      .set("mean_regret_bounds", bounds(figures.totals.regret, 2 * report.rules.max_score()));
  set_figure(json, "illegal_rate", figures.illegal.mean(),
             interval_if(report.grade.has_intervals(), figures.illegal, 1));
}

Json groups_json(const GradeReport& report) {
  Json groups = Json::array();
  for (const GroupName& name : report.groups) {
    Json group = Json::object().set("value", Json::parsed(name.json));
    set_figures(group, report, report.grade.groups.at(name.group));
    groups.push(std::move(group));
  }
  return groups;
}

Json reach_json(const SearchReach& search) {
  constexpr std::array ends = {"found", "exhausted", "positions", "time"};
  return Json::object()
      .set("positions", search.positions)
      .set("depth", search.depth)
      .set("end", ends[search.end]);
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
      .set("vs_random", seat.vs_random ? chances_json(*seat.vs_random) : Json())
      .set("vs_opponent", seat.vs_opponent ? chances_json(*seat.vs_opponent) : Json())
      .set("vs_best_response", seat.vs_best_response)
      .set("refutation", move_names(rules, seat.refutation))
      .set("refutation_score", is_refuted ? Json(seat.refutation_score) : Json())
      .set("refutation_probability", is_refuted ? Json(seat.refutation_chance) : Json())
      .set("refutation_endless", is_refuted ? Json(seat.refutation_is_endless) : Json())
      .set("game_distance", seat.game_distance)
      .set("shortest_loss", move_names(rules, seat.shortest_loss))
      .set("loses_sooner_by", seat.loses_sooner_by())
      .set("search", seat.search ? reach_json(*seat.search) : Json())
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
  json.set("sample", grade.sample ? sample_json(*grade.sample) : Json());
  set_figures(json, report, grade);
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
      .set("group_by", report.group_by)
      .set("groups", report.group_by ? groups_json(report) : Json())
      .set("first", seat(Side::first))
      .set("second", seat(Side::second))
      .set("worst", std::move(worst))
      .set("value_error",
           grade.value_errors ? errors_json(*grade.value_errors, grade.has_intervals()) : Json())
      .set("policy", grade.coverage ? coverage_json(*grade.coverage) : Json());
}

Json item_json(const Game& rules, const GradedPosition& item) {
  const Decision& decision = item.decision;
  const std::optional<Mistake>& cost = item.cost;
  return Json::object()
      .set("board", rules.board_of(item.state))
      .set("to_move", number(item.state.to_move))
      .set("move", decision.own_move ? Json(rules.move_name(*decision.own_move)) : Json())
      .set("critical", cost ? Json(cost->is_critical) : Json())
      .set("regret", cost ? Json(cost->regret) : Json())
      .set("blunder_probability", cost ? Json(cost->blunder_chance) : Json())
      .set("illegal_probability", decision.counted_illegal)
      .set("best", move_names(rules, cost ? cost->best : std::vector<Move>()));
}

}  // namespace plybase
