#include <csignal>

#include "base/text.h"
#include "commands/search.h"
#include "notation/names.h"
#include "query/commands/command.h"
#include "query/report/board_text.h"
#include "query/report/wording.h"

namespace plybase {
namespace {

volatile std::sig_atomic_t is_interrupted = 0;

std::string report_text(const SearchReport& report) {
  const SearchResult& result = report.found.result;
  const Game& rules = *report.position.game;
  const State& state = report.position.state;
  const bool has_estimates = !report.found.reaches_end;
  std::string text = board_text(rules, state) + turn_line(rules, state) + "\n\n";
  text +=
      fmt::format("{} search {}{}: {}\n", report.algorithm,
                  has_estimates ? fmt::format("to depth {}", report.found.depth) : "to the end",
                  report.found.was_stopped ? ", then stopped" : "", counted(result.nodes, "node"));
  std::string summary = fmt::format("Value for {}: {}", side_name(rules, state.to_move),
                                    value_text(result.value, has_estimates));
  if (has_estimates && !is_decisive(result.value)) summary += " (an estimate)";
  if (!result.moves.empty()) summary += "; best: " + moves_label(rules, result.best());
  text += inked(Ink::bold, summary) + "\n";
  if (const auto score = report.true_score) {
    text += "True score: " + signed_integer(*score) + "\n";
  }
  if (result.moves.empty()) return text;

  std::vector<std::vector<std::string>> rows = {
      {"move", "value", report.true_score ? "true score" : ""}};
  for (const SearchedMove& move : result.moves) {
    const auto score = report.true_move_scores.at(move.move);
    rows.push_back(
        {move_label(rules, move.move),
         (move.bound == Bound::upper ? "≤ " : "") + value_text(move.value, has_estimates),
         score ? signed_integer(*score) : ""});
  }
  return text + "\n" + table_text(rows, "lrr");
}

}  // namespace

int run_search(Request& request) {
  std::signal(SIGINT, [](int /*signal*/) { is_interrupted = 1; });
  const SearchReport report = search(request, [] { return is_interrupted != 0; });
  print(request.options().is_on("json") ? search_json(report).line() : report_text(report));
  return 0;
}

}  // namespace plybase
