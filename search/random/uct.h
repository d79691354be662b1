// Monte Carlo tree search as Kocsis and Szepesvári give it, with nothing added.
#pragma once

#include <random>

#include "games/game.h"

namespace plybase {

// How the game ends for `side` after uniformly random moves: -1, 0 or +1.
int random_outcome(const Game& rules, State state, Side side, std::mt19937_64& random);

// The moves of an unfinished position that so many simulations have visited most. Each adds one
// node and plays one random game. Rewards are 0, ½ and 1, and the constant of exploration is √2.
std::vector<Move> most_visited_moves(const Game& rules, const State& root, int simulations,
                                     std::mt19937_64& random);

}  // namespace plybase
