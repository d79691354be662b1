#include "query/report/answer_report.h"

#include <algorithm>

#include "games/notation/names.h"
#include "base/text.h"
#include "lookup/view_rows.h"
#include "query/report/board_text.h"
#include "query/report/wording.h"

namespace plybase {
namespace {

std::string moves_table(const Rules& rules, const Answer& answer) {
  const bool has_random = std::ranges::all_of(
      answer.moves, [](const RatedMove& move) { return move.values.random.has_value(); });
  std::vector<std::vector<std::string>> rows = {{"move", "result", "score", "distance"}};
  if (has_random) rows[0].insert(rows[0].end(), {"random: win", "draw", "loss", "score"});
  for (const RatedMove& move : answer.moves) {
    const Values& values = move.values;
    const std::string name = move_name(rules.geometry(), move.move);
    auto& row = rows.emplace_back();
    row = {values.score == answer.values.score ? inked(Ink::bold, name) : name,
           std::string(outcome_word(values.score)), signed_integer(values.score),
           std::to_string(values.distance)};
    if (const auto& random = values.random; random && has_random) {
      row.insert(row.end(), {percent(random->win), percent(random->draw), percent(random->loss),
                             signed_decimal(random->score)});
    }
  }
  return table_text(rows, "llrrrrrr");
}

}  // namespace

Json position_json(const Rules& rules, const State& state) {
  return Json::object()
      .set("game", rules.name())
      .set("board", board_digits(rules.geometry(), state))
      .set("to_move", number(state.to_move));
}

void set_values(Json& object, const Values& values) {
  const ViewRow fields = value_fields(values);
  for (std::size_t i = 0; i < fields.size(); ++i) object.set(value_columns()[i], fields[i]);
}

Json answer_json(const Rules& rules, const Answer& answer) {
  const Geometry& board = rules.geometry();
  Json json = position_json(rules, answer.state);
  json.set("status", status_name(answer.status));
  json.set("source", answer.is_stored ? "database" : "search");
  set_values(json, answer.values);
  json.set("best", move_names(board, best_moves(answer.moves)));
  json.set("best_line", move_names(board, answer.best_line));
  Json moves = Json::array();
  for (const RatedMove& move : answer.moves) {
    Json entry = Json::object()
                     .set("move", move_name(board, move.move))
                     .set("next_board", board_digits(board, move.next));
    set_values(entry, move.values);
    moves.push(std::move(entry));
  }
  return json.set("moves", std::move(moves));
}

std::string answer_text(const Rules& rules, const Answer& answer) {
  const State& state = answer.state;
  std::string text = board_text(rules, state) + turn_line(rules, state) + "\n\n";
  text += inked(Ink::bold, verdict(rules, state.to_move, answer.values));
  if (answer.status == Status::over) return text + ".\n";
  text += answer.is_stored ? " with perfect play.\n"
                           : " with perfect play (not stored; solved by search).\n";
  if (const auto& random = answer.values.random) {
    text +=
        fmt::format("In random play {} wins {}, draws {} and loses {}; the expected score is {}.\n",
                    side_name(rules, state.to_move), percent(random->win), percent(random->draw),
                    percent(random->loss), signed_decimal(random->score));
  }
  return text + "\n" + moves_table(rules, answer) +
         "\nBest line: " + moves_text(rules.geometry(), answer.best_line) + "\n";
}

}  // namespace plybase
