#include "commands/search.h"

#include <algorithm>

#include "lookup/answer_json.h"
#include "notation/names.h"

namespace plybase {
namespace {

void add_true_scores(Oracle* oracle, SearchReport& report) {
  const State& state = report.position.state;
  const bool is_known = oracle != nullptr && oracle->is_quick(state) &&
                        (oracle->is_stored(state) || !oracle->is_within_file(state));
  if (is_known) report.true_score = oracle->values(state, Detail::minimax).score;
  for (const SearchedMove& searched : report.found.result.moves) {
    std::optional<int>& score = report.true_move_scores[searched.move];
    if (is_known) score = oracle->values_of_move(state, searched.move, Detail::minimax).score;
  }
}

}  // namespace

SearchReport search(Request& request, bool (*is_interrupted)()) {
  const Options& options = request.options();
  SearchReport report{request.position(), options.text("algorithm").value()};
  const Game& rules = *report.position.game;
  const SearchRequest how{options.choice<Algorithm>("algorithm").value(), options.integer("depth"),
                          request.weights(rules), request.effort().resources};
  Oracle* stored = rules.graph_rules() != nullptr ? &request.any_oracle(report.position.game)
                                                  : request.stored_oracle(rules);
  {
    const RequestClock::Watch watch([&] {
      if (is_interrupted()) throw Stopped();
    });
    report.found = search_deepest(rules, report.position.state, how);
  }
  // A caller that has stopped the search wants no result.
  check_clock();
  if (report.found.was_stopped && !is_interrupted() && !options.has("time")) {
    throw OutOfTime(Remedy{"`time SECONDS` gives the deepest search that ends by then"},
                    "the search did not end within {:g} s", usual_seconds);
  }
  std::ranges::stable_sort(report.found.result.moves, std::greater(), &SearchedMove::value);
  add_true_scores(stored, report);
  return report;
}

Json search_json(const SearchReport& report) {
  const Game& rules = *report.position.game;
  const SearchResult& result = report.found.result;
  // A finished game's score and an estimate can be the same number, so this tells them apart.
  const auto outcome = [&](int value) {
    return report.found.reaches_end || is_decisive(value) ? Json(outcome_word(value)) : Json();
  };
  Json moves = Json::array();
  for (const SearchedMove& move : result.moves) {
    moves.push(Json::object()
                   .set("move", rules.move_name(move.move))
                   .set("action", rules.action_of(move.move))
                   .set("value", plain_value(move.value))
                   .set("bound", bound_json(move.bound))
                   .set("outcome", move.bound == Bound::exact ? outcome(move.value) : Json())
                   .set("score", report.true_move_scores.at(move.move)));
  }
  return position_json(rules, report.position.state)
      .set("algorithm", report.algorithm)
      .set("depth", report.found.depth)
      .set("exact", report.found.reaches_end)
      .set("stopped", report.found.was_stopped)
      .set("value", plain_value(result.value))
      .set("outcome", outcome(result.value))
      .set("score", report.true_score)
      .set("best", move_names(rules, result.best()))
      .set("nodes", result.nodes)
      .set("moves", std::move(moves));
}

Json bound_json(Bound bound) {
  if (bound == Bound::exact) return {};
  return bound == Bound::lower ? "lower" : "upper";
}

}  // namespace plybase
