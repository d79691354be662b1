#include "search/deepening.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/errors.h"
#include "games/graph_rules.h"
#include "search/graph_search.h"
#include "search/textbook_search.h"
#include "search/tree_size.h"
#include "search/tuned_search.h"

namespace plybase {
namespace {

// The generic search is as good for fewer.
constexpr int least_empties_for_solver = 17;

bool is_hopeless(const Rules& rules, Position root, Algorithm algorithm) {
  constexpr double most_nodes = 1e11;
  // Each algorithm visits about this power of the number of games.
  constexpr std::array<double, 3> powers = {1, 0.7, 0.55};
  return std::pow(estimate_games(rules, root), powers[static_cast<std::size_t>(algorithm)]) >
         most_nodes;
}

[[noreturn]] void refuse(const Rules& rules, Position root) {
  throw LimitError(Remedy{"give `depth` or `time`"},
                   "a search to the end, over about 10^{:.0f} games, would take hours at the least",
                   std::log10(estimate_games(rules, root)));
}

// Where all wins score alike, a deeper search cannot change a win or a loss.
bool is_proven(const Rules& rules, const SearchResult& result) {
  return !rules.wins_have_margins() && is_decisive(result.value) &&
         std::ranges::all_of(result.moves, is_decisive, &SearchedMove::value);
}

SearchResult solve_moves(const Rules& rules, Position root, ExactSolver& solver) {
  SearchResult result{-infinite};
  for (const Move move : rules.moves(root)) {
    result.moves.push_back(
        {move, value_of_result(-solver.solve(rules.play(root, move), Detail::score).score)});
    result.value = std::max(result.value, result.moves.back().value);
  }
  result.nodes = solver.work() + result.moves.size() + 1;
  return result;
}

bool is_stopped_in(const std::function<void()>& work) try {
  work();
  return false;
} catch (const OutOfTime&) {
  return true;
} catch (const Stopped&) {
  return true;
}

DeepestSearch search_cells(const Rules& rules, Position root, const SearchRequest& request) {
  const int empties = rules.geometry().empties(root);
  const RequestClock::Running timed;
  const bool is_timed = RequestClock::current().stated_seconds().has_value();
  const bool is_unbounded = !request.depth && !is_timed && rules.status(root) != Status::over;
  const bool has_solver =
      is_unbounded && request.algorithm == Algorithm::tuned && empties >= least_empties_for_solver;
  const auto solver = has_solver ? make_exact_solver(rules, request.resources) : nullptr;
  if (is_unbounded && !has_solver && is_hopeless(rules, root, request.algorithm))
    refuse(rules, root);
  const int goal = std::min(request.depth.value_or(empties), empties);
  const RequestClock::Watch judge([&] {
    if (has_solver && solver->is_hopeless(3600)) refuse(rules, root);
  });
  const bool is_tuned = request.algorithm == Algorithm::tuned;
  TunedSearch tuned(rules, request.weights);
  DeepestSearch deepest;
  const auto search_to = [&](int depth) {
    const std::uint64_t nodes_before = is_tuned ? deepest.result.nodes : 0;
    deepest.result =
        is_tuned
            ? tuned.search(root, depth)
            : textbook_search(rules, {root},
                              {request.algorithm == Algorithm::alphabeta, depth, request.weights});
    deepest.result.nodes += nodes_before;
    deepest.depth = depth;
  };

  // The shallow searches are the answer in case the deep one is stopped. Without a time limit,
  // those that would cost a good part of it are left out.
  int last_shallow = is_tuned ? std::min(goal - 1, empties - 10) : std::min(goal - 1, 3);
  if (is_timed) last_shallow = is_tuned ? std::min(goal - 1, empties - 6) : goal - 1;
  if (has_solver) last_shallow = 5;
  const auto is_done = [&] {
    return is_tuned && !request.depth && empties >= least_empties_for_solver &&
           is_proven(rules, deepest.result);
  };
  {
    // So that there is always an answer.
    const RequestClock unlimited(std::nullopt);
    search_to(std::min(goal, 1));
  }
  deepest.was_stopped = is_stopped_in([&] {
    for (int depth = 2; depth <= last_shallow && !is_done(); ++depth) search_to(depth);
    if (has_solver) deepest = {solve_moves(rules, root, *solver), goal};
    if (deepest.depth < goal && !is_done()) search_to(goal);
  });
  deepest.reaches_end = deepest.depth == empties || is_done() || rules.status(root) == Status::over;
  return deepest;
}

// Nothing tells how long such a game is, so it goes deeper until no line is cut off.
DeepestSearch search_any_game(const Game& game, const State& root, const SearchRequest& request) {
  const RequestClock::Running timed;
  const bool is_timed = RequestClock::current().stated_seconds().has_value();
  const bool is_tuned = request.algorithm == Algorithm::tuned;
  if (!is_tuned && !request.depth && !is_timed && game.has_cycles()) {
    throw LimitError(Remedy{"give `depth` or `time`, or use `algorithm tuned`"},
                     "{} can go round in circles, so this search would never end", game.name());
  }
  constexpr double most_classes_searched = 2e6;
  const bool has_end_in_reach = game.graph_rules() == nullptr ||
                                game.graph_rules()->classes_from(root) <= most_classes_searched;
  if (!has_end_in_reach && !request.depth && !is_timed)
    throw LimitError(Remedy{"give `depth` or `time`"},
                     "this position of {} is too large to search to the end", game.name());
  const int goal = request.depth.value_or(max_depth);
  DeepestSearch deepest;
  const auto search_to = [&](int depth) {
    const bool prunes = request.algorithm == Algorithm::alphabeta;
    deepest.result = is_tuned ? search_with_table(game, root, depth)
                              : textbook_search(game, root, {prunes, depth});
    deepest.depth = depth;
    deepest.reaches_end = !deepest.result.is_cut_off;
  };
  {
    // So that there is always an answer.
    const RequestClock unlimited(std::nullopt);
    search_to(std::min(goal, 1));
  }
  deepest.was_stopped = is_stopped_in([&] {
    if (is_tuned && !request.depth && has_end_in_reach) {
      deepest.result = search_whole_graph(game, root, deepest.depth);
      deepest.reaches_end = true;
    }
    while (!deepest.reaches_end && deepest.depth < goal)
      search_to(request.depth && !is_timed ? goal : deepest.depth + 1);
  });
  return deepest;
}

}  // namespace

DeepestSearch search_deepest(const Game& game, const State& root, const SearchRequest& request) {
  const Rules* rules = game.cell_rules();
  return rules != nullptr ? search_cells(*rules, root.position, request)
                          : search_any_game(game, root, request);
}

DepthSearch make_depth_search(const Game& game, const Weights& weights) {
  if (game.cell_rules() == nullptr) return std::bind_front(search_with_table, std::cref(game));
  return [search = std::make_shared<TunedSearch>(*game.cell_rules(), weights)](
             const State& root, int depth) { return search->search(root.position, depth); };
}

}  // namespace plybase
