// Many positions of one game, a thread each, over one table.
#pragma once

#include <span>

#include "search/exact/exact_solver.h"

namespace plybase {

// Calls `take(index, values)` for each position, and `meanwhile()` often, all on the calling
// thread. Either may throw, which stops the work. Positions that follow each other should be alike,
// so that one finds in the table what another has left there.
void solve_many(const Rules& rules, std::span<const Position> positions, SolverResources resources,
                const std::function<void(std::size_t, const Values&)>& take,
                const std::function<void()>& meanwhile);

}  // namespace plybase
