// Moves that lead to a position, found by taking moves back.
#pragma once

#include "analysis/grading/agent.h"
#include "lookup/oracle.h"

namespace plybase {

// It has no history if there is none, or if a search of about a second finds none.
Turn with_route(Oracle& oracle, const State& state);

// The same, but for a position of the same class if only that one can arise. Half the images of the
// start of Othello are not its start.
Turn with_route_in_class(Oracle& oracle, const State& state);

}  // namespace plybase
