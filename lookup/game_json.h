// What a game says of itself, as JSON.
#pragma once

#include "base/json.h"
#include "games/game.h"

namespace plybase {

// Sets `title`, `description`, `max_score`, `has_passes` and `look`, and for the game of a rules
// file `rules`.
void add_game_json(Json& json, const Game& rules);

Json spot_json(Spot spot);

}  // namespace plybase
