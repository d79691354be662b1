// A position as text that looks like its game, drawn from the look alone.
#pragma once

#include <map>

#include "games/game.h"

namespace plybase {

// Without a line break at its end. A move's note takes the place of what is at its spot.
std::string board_diagram(const Game& game, const State& state,
                          const std::map<Move, std::string>& notes = {});

}  // namespace plybase
