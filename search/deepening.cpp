#include "search/deepening.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/errors.h"
#include "base/units.h"
#include "search/textbook_search.h"
#include "search/tree_size.h"
#include "search/tuned_search.h"

namespace plybase {
namespace {

void refuse_if_hopeless(const Rules& rules, Position root, Algorithm algorithm) {
  constexpr double most_nodes = 1e11;
  // Each algorithm visits about this power of the number of games.
  constexpr std::array<double, 3> powers = {1, 0.7, 0.55};
  const double games = estimate_games(rules, root);
  if (std::pow(games, powers[static_cast<std::size_t>(algorithm)]) <= most_nodes) return;
  throw LimitError(Remedy{"give `depth` or `time`"},
                   "a search to the end, over about 10^{:.0f} games, would take hours at the least",
                   std::log10(games));
}

}  // namespace

DeepestSearch search_deepest(const Rules& rules, Position root, const SearchRequest& request) {
  if (!request.depth && !request.seconds) refuse_if_hopeless(rules, root, request.algorithm);
  const int empties = rules.geometry().empties(root);
  const int goal = std::min(request.depth.value_or(empties), empties);
  const auto start = std::chrono::steady_clock::now();
  const StopCheck should_stop = [&] {
    return (request.is_interrupted && request.is_interrupted()) ||
           (request.seconds && seconds_since(start) > *request.seconds);
  };
  const bool is_tuned = request.algorithm == Algorithm::tuned;
  TunedSearch tuned(rules, request.weights);
  DeepestSearch deepest;
  const auto search_to = [&](int depth, const StopCheck& check) {
    const std::uint64_t nodes_before = is_tuned ? deepest.result.nodes : 0;
    deepest.result = is_tuned ? tuned.search(root, depth, check)
                              : textbook_search(rules, root,
                                                {request.algorithm == Algorithm::alphabeta, depth,
                                                 request.weights, check});
    deepest.result.nodes += nodes_before;
    deepest.depth = depth;
  };

  // The shallow searches are the answer in case the deep one is stopped. Without a time limit,
  // those that would cost a good part of it are left out.
  int last_shallow = is_tuned ? std::min(goal - 1, empties - 10) : std::min(goal - 1, 3);
  if (request.seconds) last_shallow = is_tuned ? std::min(goal - 1, empties - 6) : goal - 1;
  search_to(std::min(goal, 1), {});
  try {
    for (int depth = 2; depth <= last_shallow; ++depth) search_to(depth, should_stop);
    if (deepest.depth < goal) search_to(goal, should_stop);
  } catch (const SearchStopped&) {
    deepest.was_stopped = true;
  }
  deepest.reaches_end = deepest.depth == empties || rules.status(root) == Status::over;
  return deepest;
}

}  // namespace plybase
