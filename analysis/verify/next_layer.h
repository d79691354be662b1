// The layer that follows another by the plain rules, for the positions past a file's horizon.
#pragma once

#include "analysis/verify/paged_layer.h"
#include "games/rules.h"

namespace plybase {

// Appends the classes that a placement leads to, from the parents or after their pass, and finishes
// the layer. It holds about `bytes` of them at a time.
void find_next_layer(const Rules& rules, const PagedLayer& parents, std::uint64_t bytes,
                     PagedLayer& children);

}  // namespace plybase
