#include <algorithm>

#include "base/text.h"
#include "commands/commands.h"
#include "games/graph_rules.h"
#include "notation/names.h"
#include "query/commands/command.h"
#include "query/drawing/board_picture.h"
#include "query/report/board_text.h"
#include "query/report/wording.h"

namespace plybase {
namespace {

void add_chances(std::vector<std::string>& row, const RandomPlay& random, const std::string& mark) {
  row.insert(row.end(), {mark + percent(random.win), mark + percent(random.draw),
                         mark + percent(random.loss), mark + signed_decimal(random.score)});
}

std::string moves_table(const Game& rules, const Answer& answer) {
  const bool has_random = std::ranges::all_of(
      answer.moves, [](const RatedMove& move) { return move.values.random.has_value(); });
  const bool is_solved = answer.values.has_score;
  std::vector<std::vector<std::string>> rows = {{"move"}};
  if (is_solved) rows[0].insert(rows[0].end(), {"result", "score"});
  const bool has_distances = answer.values.has_distance || answer.values.is_endless;
  if (has_distances) rows[0].emplace_back("distance");
  if (has_random) rows[0].insert(rows[0].end(), {"random: win", "draw", "loss", "score"});
  if (answer.estimate)
    rows[0].insert(rows[0].end(), {"playouts: win", "draw", "loss", "score", "error"});
  for (const RatedMove& move : answer.moves) {
    const Values& values = move.values;
    const std::string name = move_label(rules, move.move);
    auto& row = rows.emplace_back();
    row = {is_solved && values.score == answer.values.score ? inked(Ink::bold, name) : name};
    if (is_solved)
      row.insert(row.end(),
                 {std::string(outcome_word(values.score)), signed_integer(values.score)});
    if (has_distances)
      row.push_back(values.is_endless ? "endless" : std::to_string(values.distance));
    if (values.random && has_random) add_chances(row, *values.random, "");
    if (!move.estimate) continue;
    add_chances(row, move.estimate->mean, move.estimate->is_exact() ? "" : "~");
    row.push_back(fmt::format("{:#.2g}", move.estimate->score_error));
    if (move.estimate->is_exact()) row.back() = "0";
  }
  return table_text(rows, (is_solved ? "ll" : "lr") + std::string(rows[0].size(), 'r'));
}

std::string verdict_text(const Game& rules, const Answer& answer) {
  const Side side = answer.state.to_move;
  std::string text = inked(Ink::bold, verdict(rules, side, answer.values));
  text += answer.is_stored || (rules.graph_rules() != nullptr && rules.graph_rules()->is_small())
              ? " with perfect play.\n"
              : " with perfect play (not stored; solved by search).\n";
  if (const Rules* cells = rules.cell_rules();
      cells != nullptr && !cells->definition().empty() && cells->lines().empty())
    text += "These rules leave no line that a player could make.\n";
  if (answer.values.has_distance && answer.values.distance > 1)
    text += whose_moves(rules, side, answer.values) + "\n";
  return text;
}

std::string chances_text(std::string_view side, const RandomPlay& random, const std::string& mark) {
  std::vector<std::string> figures;
  add_chances(figures, random, mark);
  return fmt::format("{} wins {}, draws {} and loses {}; the expected score is {}", side,
                     figures[0], figures[1], figures[2], figures[3]);
}

std::string answer_text(const Game& rules, const Answer& answer) {
  const State& state = answer.state;
  std::string text = board_text(rules, state) + turn_line(rules, state) + "\n\n";
  if (answer.status == Status::over) {
    const Values end = Values::finished(rules.final_score(state));
    return text + inked(Ink::bold, verdict(rules, state.to_move, end)) + ".\n";
  }
  const std::string_view side = side_name(rules, state.to_move);
  text += answer.values.has_score ? verdict_text(rules, answer) : "Nothing was solved.\n";
  if (const auto& random = answer.values.random)
    text += fmt::format("In random play {}.\n", chances_text(side, *random, ""));
  if (const auto& estimate = answer.estimate) {
    text += fmt::format("In {} {}.\n", counted(estimate->playouts, "playout"),
                        chances_text(side, estimate->mean, estimate->is_exact() ? "" : "~"));
    if (!estimate->is_exact()) {
      text += fmt::format("~ marks an estimate. The standard error of that score is {:.2g}.\n",
                          estimate->score_error);
    }
  }
  if (!answer.has_moves) return text;
  text += "\n" + moves_table(rules, answer);
  if (!answer.values.has_score || !answer.has_line) return text;
  return text + "\nBest line: " + moves_label(rules, answer.best_line) +
         (answer.values.is_endless ? ", and round again\n" : "\n");
}

}  // namespace

int run_show(Request& request) {
  const Options& options = request.options();
  const auto picture = picture_name(request);
  const RequestClock::Running timed;
  const RequestClock::Watch solving = showing_solves(request);
  const Located located = request.position();
  const Game& rules = *located.game;
  const State& state = located.state;

  std::optional<ValueGrid> grid;
  if (options.is_on("scores") || options.has("backup")) {
    Oracle& oracle = request.oracle(located.game);
    const GridView view{rules, state, request.view(state)};
    grid = options.is("backup", "minimax")
               ? minimax_grid(oracle, view)
               : random_play_grid(oracle, view, request.scope().playouts);
  }
  std::string text;
  if (options.is_on("json")) {
    text = answer_json(rules, show(request, located), request.dialect()).line();
  } else if (!picture) {
    text = grid ? bare_board_text(rules, state) + "\n" + grid_text(rules, state, *grid)
                : answer_text(rules, show(request, located));
  }
  request.progress().finish();
  if (picture) save_picture(board_picture(rules, state, grid), *picture);
  print(text);
  if (!grid || picture || options.is_on("json")) return 0;
  // Standard output holds the board and the grid alone.
  flush_output();
  tell(fmt::format("{}; {}.", grid->caption, turn_line(rules, state)));
  if (!grid->footnote.empty()) tell(grid->footnote);
  return 0;
}

}  // namespace plybase
