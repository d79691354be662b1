// A game tree as indented text, as Graphviz DOT and as JSON.
#pragma once

#include <string>

#include "base/json.h"
#include "search/game_tree.h"

namespace plybase {

std::string tree_text(const Rules& rules, const GameTree& tree, bool for_terminal);
std::string tree_dot(const Rules& rules, const GameTree& tree);
Json tree_json(const Rules& rules, const GameTree& tree);

// "a1", or "a1 ×4" for a move that stands for four.
std::string edge_label(const Rules& rules, const TreeNode& node);
// "lower" or "upper", or null for an exact value.
Json bound_json(Bound bound);

}  // namespace plybase
