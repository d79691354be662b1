// The size of a game tree, without walking it node by node.
#pragma once

#include <cstdint>

#include "games/rules.h"

namespace plybase {

struct TreeSize {
  // With the root and the positions after passes.
  std::uint64_t nodes = 0;
  // Lines that end with the game or at the depth.
  std::uint64_t games = 0;
};

// Exact. Counts the paths into each class, a layer at a time. Throws LimitError if a layer has too
// many classes, or a count does not fit 64 bits.
TreeSize count_tree(const Game& game, const State& root, int depth);

// An upper bound on the number of positions of the whole game.
double most_positions(const Rules& rules);

// A rough figure for the number of games, at once: Knuth's estimate from seeded random playouts.
double estimate_games(const Rules& rules, Position root);

}  // namespace plybase
