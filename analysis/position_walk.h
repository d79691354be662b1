// Every position that can arise in a game of any size, in constant memory.
#pragma once

#include <functional>

#include "games/rules.h"

namespace plybase {

// Visits the positions in the order of their classes in the file; `opens_class` marks the first of
// each class. A layer at a time waits in a temporary file, where SQLite sorts it.
void walk_positions(const Rules& rules,
                    const std::function<void(const State&, bool opens_class)>& visit,
                    int last_pieces = max_cells);

// The same for the first layers of a board of any size, in memory.
void walk_opening(const Rules& rules, int last_pieces,
                  const std::function<void(const State&, bool opens_class)>& visit);

}  // namespace plybase
