// Solving a Markov chain's cycles directly, by taking its positions out one at a time. As
// Grassmann, Taksar and Heyman do, it never subtracts, so even the rarest way out keeps all its
// digits.
#pragma once

#include "base/progress.h"
#include "games/values.h"
#include "search/graph/components.h"

namespace plybase {

// Sets the values of a component that has a way out, from those of the positions outside it. False,
// with nothing changed, if that takes more steps or more memory than there is, or if colours swap.
bool eliminate(const MoveGraph& graph, MoveChances chances, std::span<const Node> component,
               std::uint64_t most_steps, LargeVector<RandomPlay>& values, Progress& progress);

}  // namespace plybase
