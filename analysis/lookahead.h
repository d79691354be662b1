// How hard a position is: the fewest moves that a search with no evaluation must look ahead to be
// sure of keeping the result. It is for games whose wins score alike.
#pragma once

#include <span>

#include "analysis/sampler.h"
#include "lookup/answer.h"

namespace plybase {

// From the values of all moves. Nothing if one lacks what it needs.
std::optional<int> lookahead_of(std::span<const Values> moves);
std::optional<int> lookahead_of(const Game& rules, std::span<const RatedMove> moves);

// It tries what is cheap first. A position without distances has none. Throws OutOfTime.
bool has_lookahead(Oracle& oracle, const State& state, Range wanted);

}  // namespace plybase
