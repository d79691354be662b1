// A game tree with a small board at each node.
#pragma once

#include "query/drawing/canvas.h"
#include "search/game_tree.h"

namespace plybase {

// Each leaf takes a column; with more, the boards could not be read at any size that fits a screen.
constexpr std::size_t max_picture_leaves = 120;

// It refers to both arguments.
Picture tree_picture(const Rules& rules, const GameTree& tree);

}  // namespace plybase
