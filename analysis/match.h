// Games between two players, move by move, and the first mistake of each.
#pragma once

#include <random>

#include "analysis/grading/agent.h"
#include "analysis/review.h"

namespace plybase {

// Plays on from the opening to the end, or until the side to move resigns. `players` are the first
// side's and the second's.
Located play_out(Located opening, std::array<Agent*, 2> players, std::mt19937_64& random);

struct FirstMistake {
  // Counted from 0 among the game's moves. Empty if no judged move gave anything away.
  std::optional<std::size_t> index;
  ReviewedMove move;
  // The moves before it, or of the whole game, that could not be solved in time.
  int unjudged = 0;
};

// Among the moves after the first `given`.
FirstMistake first_mistake(Oracle& oracle, const Located& game, std::size_t given);

}  // namespace plybase
