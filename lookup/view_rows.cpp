#include "lookup/view_rows.h"

#include "notation/names.h"

namespace plybase {

const std::vector<std::string>& value_columns() {
  static const std::vector<std::string> names = {"score",       "distance",    "random_win",
                                                 "random_draw", "random_loss", "random_score"};
  return names;
}

std::vector<std::string> view_columns(View view, int format) {
  std::vector<std::string> names = {"game", "board", "to_move", "status"};
  if (view == View::moves) names = {"game", "board", "to_move", "move", "next_board", "is_best"};
  names.insert(names.end(), value_columns().begin(), value_columns().end());
  if (view == View::moves && format != first_format) names.emplace_back("next_to_move");
  return names;
}

const std::vector<std::string>& estimate_columns() {
  static const std::vector<std::string> names = {"playouts", "win",   "draw",
                                                 "loss",     "score", "score_error"};
  return names;
}

ViewRow estimate_fields(const RandomEstimate& estimate) {
  const auto& [playouts, mean, score_error] = estimate;
  return {playouts, mean.win, mean.draw, mean.loss, mean.score, score_error};
}

ViewRow value_fields(const Values& values) {
  if (!values.has_score) return ViewRow(value_columns().size());
  const Field distance = values.has_distance ? Field(values.distance) : Field();
  if (const auto& random = values.random)
    return {values.score, distance, random->win, random->draw, random->loss, random->score};
  return {values.score, distance, {}, {}, {}, {}};
}

std::vector<ViewRow> view_rows(View view, Oracle& oracle, const State& state, bool in_letters) {
  const Game& rules = oracle.rules();
  const auto write_board = [&](const State& one) {
    return in_letters ? board_letters(*rules.cell_rules(), one) : rules.board_of(one);
  };
  std::vector<ViewRow> rows;
  const auto add = [&](std::initializer_list<Field> middle, const Values& values) {
    ViewRow& row =
        rows.emplace_back(ViewRow{rules.name(), write_board(state), number(state.to_move)});
    const ViewRow tail = value_fields(values);
    row.insert(row.end(), middle);
    row.insert(row.end(), tail.begin(), tail.end());
  };
  const Answer found = rate(oracle, state, {Detail::all, view == View::moves});
  if (view == View::positions) {
    add({std::string(status_name(found.status))}, found.values);
    return rows;
  }
  for (const RatedMove& move : found.moves) {
    const bool is_best = move.values.score == found.moves.front().values.score;
    add({rules.move_name(move.move), write_board(move.next), is_best ? 1 : 0}, move.values);
    rows.back().emplace_back(number(move.next.to_move));
  }
  return rows;
}

std::vector<std::string> playout_columns() {
  std::vector<std::string> names = {"game", "board", "to_move", "move"};
  names.insert(names.end(), estimate_columns().begin(), estimate_columns().end());
  return names;
}

std::vector<ViewRow> playout_rows(Oracle& oracle, const State& state, Playouts playouts) {
  const Game& rules = oracle.rules();
  std::vector<ViewRow> rows;
  const auto add = [&](const Field& move, const std::optional<RandomEstimate>& estimate) {
    ViewRow& row = rows.emplace_back(estimate_fields(estimate.value()));
    row.insert(row.begin(), {rules.name(), rules.board_of(state), number(state.to_move), move});
  };
  const Answer found = rate(oracle, state, {Detail::none, true, playouts});
  add({}, found.estimate);
  for (const RatedMove& move : found.moves) add(rules.move_name(move.move), move.estimate);
  return rows;
}

}  // namespace plybase
