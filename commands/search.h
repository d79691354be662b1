// Looking ahead without a database.
#pragma once

#include "commands/request.h"
#include "search/deepening.h"

namespace plybase {

struct SearchReport {
  Located position;
  std::string algorithm;
  // Its moves come best first.
  DeepestSearch found;
  // The database's, if it has the position: after each move, and of the position itself.
  std::map<Move, std::optional<int>> true_move_scores;
  std::optional<int> true_score;
};

// Once `is_interrupted` says so, it gives the deepest search that has ended.
SearchReport search(
    Request& request, bool (*is_interrupted)() = [] { return false; });
Json search_json(const SearchReport& report);

// "lower" or "upper", or null for an exact value.
Json bound_json(Bound bound);

}  // namespace plybase
