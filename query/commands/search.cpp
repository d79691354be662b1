#include <algorithm>
#include <csignal>

#include "base/text.h"
#include "notation/names.h"
#include "query/commands/command.h"
#include "query/report/answer_report.h"
#include "query/report/board_text.h"
#include "query/report/tree_report.h"
#include "query/report/wording.h"
#include "search/deepening.h"
#include "terminal/console.h"

namespace plybase {
namespace {

volatile std::sig_atomic_t is_interrupted = 0;

struct Report {
  const Rules& rules;
  State state;
  std::string algorithm;
  DeepestSearch found;
  // Null unless the database has the position.
  Oracle* truth;

  std::optional<int> true_score(std::optional<Move> move) const {
    if (truth == nullptr) return std::nullopt;
    if (!move) return truth->values(state.position, Detail::minimax).score;
    return -truth->values(rules.play(state.position, *move), Detail::minimax).score;
  }

  // A finished game's score and an estimate can be the same number, so this tells them apart.
  Json outcome(int value) const {
    return found.reaches_end || is_decisive(value) ? Json(outcome_word(value)) : Json();
  }
};

Json report_json(const Report& report) {
  const SearchResult& result = report.found.result;
  const Geometry& board = report.rules.geometry();
  Json moves = Json::array();
  for (const SearchedMove& move : result.moves) {
    moves.push(Json::object()
                   .set("move", move_name(board, move.move))
                   .set("action", report.rules.action_of(move.move))
                   .set("value", plain_value(move.value))
                   .set("bound", bound_json(move.bound))
                   .set("outcome", move.bound == Bound::exact ? report.outcome(move.value) : Json())
                   .set("score", report.true_score(move.move)));
  }
  return position_json(report.rules, report.state)
      .set("algorithm", report.algorithm)
      .set("depth", report.found.depth)
      .set("exact", report.found.reaches_end)
      .set("stopped", report.found.was_stopped)
      .set("value", plain_value(result.value))
      .set("outcome", report.outcome(result.value))
      .set("score", report.true_score(std::nullopt))
      .set("best", move_names(board, result.best()))
      .set("nodes", result.nodes)
      .set("moves", std::move(moves));
}

std::string report_text(const Report& report) {
  const SearchResult& result = report.found.result;
  const Rules& rules = report.rules;
  const bool has_estimates = !report.found.reaches_end;
  std::string text = board_text(rules, report.state) + turn_line(rules, report.state) + "\n\n";
  text +=
      fmt::format("{} search {}{}: {}\n", report.algorithm,
                  has_estimates ? fmt::format("to depth {}", report.found.depth) : "to the end",
                  report.found.was_stopped ? ", then stopped" : "", counted(result.nodes, "node"));
  std::string summary = fmt::format("Value for {}: {}", side_name(rules, report.state.to_move),
                                    value_text(result.value, has_estimates));
  if (has_estimates && !is_decisive(result.value)) summary += " (an estimate)";
  if (!result.moves.empty()) summary += "; best: " + moves_label(rules, result.best());
  text += inked(Ink::bold, summary) + "\n";
  if (const auto score = report.true_score(std::nullopt)) {
    text += "True score: " + signed_integer(*score) + "\n";
  }
  if (result.moves.empty()) return text;

  std::vector<std::vector<std::string>> rows = {
      {"move", "value", report.truth != nullptr ? "true score" : ""}};
  for (const SearchedMove& move : result.moves) {
    const auto score = report.true_score(move.move);
    rows.push_back(
        {move_label(rules, move.move),
         (move.bound == Bound::upper ? "≤ " : "") + value_text(move.value, has_estimates),
         score ? signed_integer(*score) : ""});
  }
  return text + "\n" + table_text(rows, "lrr");
}

DeepestSearch search_until_interrupted(const Located& located, const SearchRequest& request) {
  std::signal(SIGINT, [](int /*signal*/) { is_interrupted = 1; });
  const RequestClock::Watch watch([] {
    if (is_interrupted != 0) throw Stopped();
  });
  return search_deepest(*located.game, located.state.position, request);
}

int run_search(const Arguments& arguments, Context& context) {
  const std::string algorithm =
      arguments.choice("algorithm", {"minimax", "alphabeta", "tuned"}).value_or("tuned");
  SearchRequest request;
  if (algorithm != "tuned") {
    request.algorithm = algorithm == "minimax" ? Algorithm::minimax : Algorithm::alphabeta;
  }
  request.depth = arguments.integer("depth", 0, 1000);
  const Located located = context.position();
  const Rules& rules = *located.game;
  request.weights = context.weights(rules);
  Oracle* truth = context.stored_oracle(rules);
  if (truth != nullptr && !truth->is_quick(located.state.position)) truth = nullptr;
  if (truth != nullptr && !truth->is_stored(located.state.position) &&
      !truth->store()->game().is_past_horizon(located.state.position.pieces())) {
    truth = nullptr;
  }
  request.resources = context.effort().resources;

  Report report{rules, located.state, algorithm, search_until_interrupted(located, request), truth};
  if (report.found.was_stopped && is_interrupted == 0 && !arguments.has("time")) {
    throw OutOfTime(Remedy{"`time SECONDS` gives the deepest search that ends by then"},
                    "the search did not end within {:g} s", usual_seconds);
  }
  std::ranges::stable_sort(report.found.result.moves, std::greater(), &SearchedMove::value);
  print(arguments.has("json") ? report_json(report).line() : report_text(report));
  return 0;
}

}  // namespace

Command search_command() {
  return {
      "search",
      "look ahead without a database, on boards up to 8x8",
      {"plybase search [POSITION [SIDE]] [OPTION...]",
       "Searches from a position. minimax and alphabeta are exactly as in the textbook; tuned adds "
       "move\n"
       "ordering and a transposition table, and gives every move's value. If the database has the\n"
       "position, the true scores are shown too. Ctrl-C prints the best so far.",
       {game_option,
        moves_option,
        dialect_option,
        to_move_option,
        depth_option,
        {"time", "SECONDS", "go deeper until the time is up (default: fail after 60)"},
        {"algorithm", "minimax|alphabeta|tuned", "default: tuned"},
        weights_option,
        threads_option,
        memory_option,
        json_option,
        db_option},
       {"plybase search --algorithm alphabeta", "plybase search 2210122211210200 1 --depth 2",
        "plybase search --game othello-8x8 --moves f5d6 --time 2"}},
      run_search};
}

}  // namespace plybase
