// Random positions of a kind, such as wins in 7 with one right move.
#pragma once

#include "commands/request.h"

namespace plybase {

// Calls `take` for each position. If that throws OutOfTime, the position is one that was not
// solved. Throws LimitError, with what it met, once the filter has let nothing through for long.
void sample(Request& request, const SharedRules& game, std::uint64_t count, bool wants_histories,
            const std::function<void(const Turn&)>& take);

}  // namespace plybase
