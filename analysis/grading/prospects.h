// What an agent can expect from the start, given the chance of each of its moves in a whole graph.
// Against a fixed opponent that is a Markov chain, and against the best one a decision process.
#pragma once

#include "analysis/grading/grade.h"
#include "games/position_graph.h"
#include "search/graph/components.h"

namespace plybase {

std::vector<double> uniform_chances(const MoveGraph& graph);

Chances chances_against(const MoveGraph& graph, MoveChances agent, MoveChances opponent, Side seat,
                        Progress& progress);

// Adds all but `vs_opponent` to a grade that has the game's value.
void grade_seat(Oracle& oracle, const PositionGraph& graph, MoveChances agent, Side seat,
                SeatGrade& grade, Progress& progress);

}  // namespace plybase
