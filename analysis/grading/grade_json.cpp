#include "analysis/grading/grade_json.h"

#include "games/notation/names.h"

namespace plybase {
namespace {

void set_totals(Json& json, const MistakeTotals& totals) {
  json.set("critical_positions", totals.critical).set("blunder_rate", totals.blunder_rate());
  json.set("choice_positions", totals.with_choice).set("mean_regret", totals.mean_regret());
}

Json seat_json(const Geometry& board, const SeatGrade& seat) {
  const bool is_refuted = !seat.refutation.empty();
  return Json::object()
      .set("game_value", seat.game_value)
      .set("vs_random",
           Json::object().set("win", seat.win).set("draw", seat.draw).set("loss", seat.loss))
      .set("vs_best_response", seat.vs_best_response)
      .set("refutation", move_names(board, seat.refutation))
      .set("refutation_score", is_refuted ? Json(seat.refutation_score) : Json())
      .set("refutation_probability", is_refuted ? Json(seat.refutation_chance) : Json());
}

Json mistake_json(const Rules& rules, const Mistake& mistake) {
  const Geometry& board = rules.geometry();
  return Json::object()
      .set("board", board_digits(board, mistake.state))
      .set("to_move", number(mistake.state.to_move))
      .set("score", mistake.score)
      .set("regret", mistake.regret)
      .set("blunder_probability", mistake.blunder_chance)
      .set("move", move_name(board, mistake.played.move))
      .set("action", rules.action_of(mistake.played.move))
      .set("move_probability", mistake.played.probability)
      .set("move_score", mistake.played_score)
      .set("best", move_names(board, mistake.best));
}

Json error_json(const ValueError& error) {
  return Json::object()
      .set("mean_absolute", error.mean_absolute)
      .set("root_mean_square", error.root_mean_square);
}

Json errors_json(const ValueErrors& errors) {
  return Json::object()
      .set("positions", errors.positions)
      .set("scale", errors.are_scores ? "score" : "outcome")
      .set("minimax", error_json(errors.minimax))
      .set("random", errors.random ? error_json(*errors.random) : Json());
}

Json sample_json(const Sample& sample) {
  return Json::object()
      .set("positions", sample.positions)
      .set("games", sample.games)
      .set("seed", sample.seed);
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
  const Geometry& board = report.rules.geometry();
  Json json = Json::object().set("game", report.rules.name()).set("agent", report.agent);
  json.set("sample", grade.sample ? sample_json(*grade.sample) : Json())
      .set("positions", grade.positions);
  set_totals(json, grade.totals);
  Json stages = Json::array();
  for (const auto& [pieces, totals] : grade.by_pieces) {
    Json stage = Json::object().set("pieces", pieces);
    set_totals(stage, totals);
    stages.push(std::move(stage));
  }
  Json worst = Json::array();
  for (const Mistake& mistake : grade.worst) worst.push(mistake_json(report.rules, mistake));
  return json.set("by_pieces", std::move(stages))
      .set("first", seat_json(board, grade.seats[0]))
      .set("second", seat_json(board, grade.seats[1]))
      .set("worst", std::move(worst))
      .set("value_error", grade.value_errors ? errors_json(*grade.value_errors) : Json())
      .set("policy", grade.coverage ? coverage_json(*grade.coverage) : Json());
}

}  // namespace plybase
