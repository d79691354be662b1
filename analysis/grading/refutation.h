// The search for a game that beats an agent, where the game is too large to grade whole.
#pragma once

#include "analysis/games.h"
#include "analysis/grading/grade.h"

namespace plybase {

// Keeps the game as the seat's refutation or shortest loss, if it is the shortest such game so far.
void keep_if_telling(const Game& rules, const PlayedGame& game, SeatGrade& seat);

// For a seat that has its game's value and distance, as far as they are known.
void search_for_refutation(Oracle& oracle, Agent& agent, Side side, const GradeRequest& request,
                           SeatGrade& seat, Progress& progress);

}  // namespace plybase
