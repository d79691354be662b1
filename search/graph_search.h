// The tuned search of a game that has no solver of its own.
#pragma once

#include "search/search_value.h"

namespace plybase {

// Minimax that looks at each position once for each depth.
SearchResult search_with_table(const Game& game, const State& root, int depth);
// To the end, cycles included, by retrograde analysis of all that the root leads to. `depth` gets
// the distance of the longest line that ends.
SearchResult search_whole_graph(const Game& game, const State& root, int& depth);

}  // namespace plybase
