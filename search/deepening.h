// Running one of the three algorithms to a depth, or as deep as time and the user allow.
#pragma once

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
DeepestSearch search_deepest(const Rules& rules, Position root, const SearchRequest& request);

}  // namespace plybase
