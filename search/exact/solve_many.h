// Many positions of one game, a thread each, over one table.
#pragma once

#include "search/exact/exact_solver.h"

namespace plybase {

// Calls `take(index, values)` for each position, and `meanwhile()` often, all on the calling
// thread. Either may throw, which stops the work. Each position has the time that the caller's
// clock allows. Positions that follow each other should be alike, so that one finds in the table
// what another has left there. If others share the work, `claim()` gives any thread the index of
// its next position, or one past the end.
void solve_many(const Rules& rules, std::size_t size,
                const std::function<Position(std::size_t)>& position_at, SolverResources resources,
                const std::function<void(std::size_t, const Values&)>& take,
                const std::function<void()>& meanwhile,
                const std::function<std::size_t()>& claim = {});

}  // namespace plybase
