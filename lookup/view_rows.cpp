#include "lookup/view_rows.h"

#include "notation/names.h"

namespace plybase {

const std::vector<std::string>& value_columns() {
  static const std::vector<std::string> names = {"score",       "distance",    "random_win",
                                                 "random_draw", "random_loss", "random_score"};
  return names;
}

std::vector<std::string> view_columns(View view) {
  std::vector<std::string> names = {"game", "board", "to_move", "status"};
  if (view == View::moves) names = {"game", "board", "to_move", "move", "next_board", "is_best"};
  names.insert(names.end(), value_columns().begin(), value_columns().end());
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
  if (const auto& random = values.random) {
    return {values.score, values.distance, random->win, random->draw, random->loss, random->score};
  }
  return {values.score, values.has_distance ? Field(values.distance) : Field(), {}, {}, {}, {}};
}

std::vector<ViewRow> view_rows(View view, Oracle& oracle, const State& state,
                               BoardWriter write_board) {
  const Rules& rules = oracle.rules();
  const Geometry& board = rules.geometry();
  std::vector<ViewRow> rows;
  const auto add = [&](std::initializer_list<Field> middle, const Values& values) {
    ViewRow& row =
        rows.emplace_back(ViewRow{rules.name(), write_board(board, state), number(state.to_move)});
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
    add({move_name(board, move.move), write_board(board, move.next), is_best ? 1 : 0}, move.values);
  }
  return rows;
}

std::vector<std::string> playout_columns() {
  std::vector<std::string> names = {"game", "board", "to_move", "move"};
  names.insert(names.end(), estimate_columns().begin(), estimate_columns().end());
  return names;
}

std::vector<ViewRow> playout_rows(Oracle& oracle, const State& state, Playouts playouts) {
  const Geometry& board = oracle.rules().geometry();
  std::vector<ViewRow> rows;
  const auto add = [&](const Field& move, const std::optional<RandomEstimate>& estimate) {
    ViewRow& row = rows.emplace_back(estimate_fields(estimate.value()));
    row.insert(row.begin(),
               {oracle.rules().name(), board_digits(board, state), number(state.to_move), move});
  };
  const Answer found = rate(oracle, state, {Detail::none, true, playouts});
  add({}, found.estimate);
  for (const RatedMove& move : found.moves) add(move_name(board, move.move), move.estimate);
  return rows;
}

}  // namespace plybase
