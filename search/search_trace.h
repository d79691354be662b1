// A search's way through its tree, step by step, as a teacher would tell it.
#pragma once

#include "search/game_tree.h"

namespace plybase {

// Fills in the tree's steps, and each node's order and windows. The nodes must still have their
// values on the scale of search_value.h.
void trace_search(const Game& rules, GameTree& tree);

// "+2", "win +1" or "-∞".
std::string limit_text(const GameTree& tree, int limit);

}  // namespace plybase
