// The values of a game tree in random play: each node is the mean of its children.
#pragma once

#include "search/game_tree.h"

namespace plybase {

// Sets the values, errors, labels and caption.
void back_up_means(const Rules& rules, const TreeOptions& options, GameTree& tree);

}  // namespace plybase
