// Moves that lead to a position, found by taking moves back.
#pragma once

#include "analysis/grading/agent.h"
#include "lookup/oracle.h"

namespace plybase {

// It has no history if there is none, or if a search of about a second finds none in the time
// allowed.
Turn with_route(Oracle& oracle, const State& state);

}  // namespace plybase
