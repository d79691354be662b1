// Running one of the three algorithms to a depth, or as deep as time and the user allow.
#pragma once

#include <functional>
#include <optional>

#include "search/exact/exact_solver.h"

namespace plybase {

enum class Algorithm { minimax, alphabeta, tuned };

struct SearchRequest {
  Algorithm algorithm = Algorithm::tuned;
  // To the end of the game, if not given.
  std::optional<int> depth;
  Weights weights;
  // For a tuned search to the end.
  SolverResources resources;
};

struct DeepestSearch {
  // For the textbook algorithms, `nodes` counts this depth alone.
  SearchResult result;
  int depth = 0;
  // Whether all values are those of the end of the game.
  bool reaches_end = false;
  bool was_stopped = false;
};

// It gives the deepest search that has ended when the clock runs out or a Watch throws Stopped.
// Throws LimitError for a search with neither depth nor a stated time that would take many hours.
DeepestSearch search_deepest(const Game& game, const State& root, const SearchRequest& request);

// Every move's value at one depth, by the tuned search. It keeps what it can from call to call, and
// refers to the game.
using DepthSearch = std::function<SearchResult(const State& root, int depth)>;
DepthSearch make_depth_search(const Game& game, const Weights& weights);

}  // namespace plybase
