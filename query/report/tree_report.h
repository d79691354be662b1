// A game tree as indented text and as Graphviz DOT.
#pragma once

#include <string>

#include "commands/tree.h"

namespace plybase {

std::string tree_text(const Rules& rules, const GameTree& tree, bool for_terminal);
std::string tree_dot(const Rules& rules, const GameTree& tree);

// "a1", or "a1 ×4" for a move that stands for four.
std::string edge_label(const Rules& rules, const TreeNode& node);

}  // namespace plybase
