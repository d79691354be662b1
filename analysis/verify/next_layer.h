// The layer that follows another by the plain rules, for the positions past a file's horizon.
#pragma once

#include "analysis/verify/paged_layer.h"
#include "games/rules.h"

namespace plybase {

// The position, or that after its pass, and in `cells` the placements there.
inline Position about_to_place(const Rules& rules, Position position, Bits& cells) {
  cells = rules.placements(position);
  if (cells != 0 || !rules.has_passes()) return position;
  cells = rules.placements(position.passed());
  return position.passed();
}

// Appends the classes that a placement leads to, from the parents or after their pass, and finishes
// the layer. It holds about `bytes` of them at a time.
void find_next_layer(const Rules& rules, const PagedLayer& parents, std::uint64_t bytes,
                     PagedLayer& children);

}  // namespace plybase
