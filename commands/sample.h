// Random positions of a kind.
#pragma once

#include "commands/request.h"

namespace plybase {

// Calls `take` as draw_sample() does.
void sample(Request& request, const SharedRules& game, std::uint64_t count, bool wants_histories,
            const std::function<void(const Turn&)>& take);

}  // namespace plybase
