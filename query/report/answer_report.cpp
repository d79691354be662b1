#include "query/report/answer_report.h"

#include <algorithm>

#include "base/text.h"
#include "notation/names.h"
#include "query/report/board_text.h"
#include "query/report/wording.h"

namespace plybase {
namespace {

std::string moves_table(const Rules& rules, const Answer& answer) {
  const bool has_random = std::ranges::all_of(
      answer.moves, [](const RatedMove& move) { return move.values.random.has_value(); });
  std::vector<std::vector<std::string>> rows = {
      {"move", "result", "score", answer.values.has_distance ? "distance" : ""}};
  if (has_random) rows[0].insert(rows[0].end(), {"random: win", "draw", "loss", "score"});
  for (const RatedMove& move : answer.moves) {
    const Values& values = move.values;
    const std::string name = move_label(rules, move.move);
    auto& row = rows.emplace_back();
    row = {values.score == answer.values.score ? inked(Ink::bold, name) : name,
           std::string(outcome_word(values.score)), signed_integer(values.score),
           values.has_distance ? std::to_string(values.distance) : ""};
    if (const auto& random = values.random; random && has_random) {
      row.insert(row.end(), {percent(random->win), percent(random->draw), percent(random->loss),
                             signed_decimal(random->score)});
    }
  }
  return table_text(rows, "llrrrrrr");
}

}  // namespace

std::string answer_text(const Rules& rules, const Answer& answer) {
  const State& state = answer.state;
  std::string text = board_text(rules, state) + turn_line(rules, state) + "\n\n";
  text +=
      inked(Ink::bold, verdict(rules, state.to_move,
                               answer.status == Status::over ? Values::finished(answer.values.score)
                                                             : answer.values));
  if (answer.status == Status::over) return text + ".\n";
  text += answer.is_stored ? " with perfect play.\n"
                           : " with perfect play (not stored; solved by search).\n";
  if (!rules.description().empty() && rules.lines().empty())
    text += "These rules leave no line that a player could make.\n";
  if (answer.values.has_distance && answer.values.distance > 1)
    text += whose_moves(rules, state.to_move, answer.values) + "\n";
  if (const auto& random = answer.values.random) {
    text +=
        fmt::format("In random play {} wins {}, draws {} and loses {}; the expected score is {}.\n",
                    side_name(rules, state.to_move), percent(random->win), percent(random->draw),
                    percent(random->loss), signed_decimal(random->score));
  }
  if (!answer.has_moves) return text;
  return text + "\n" + moves_table(rules, answer) +
         "\nBest line: " + moves_label(rules, answer.best_line) + "\n";
}

}  // namespace plybase
