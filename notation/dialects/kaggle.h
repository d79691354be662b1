// The objects of Kaggle's ConnectX: an observation, and the replay of an episode.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "notation/record.h"

namespace plybase {

// Fills in the game, the board and the moves that the object has in Kaggle's way. Throws
// InputError.
void read_kaggle(const nlohmann::json& object, Record& record);

}  // namespace plybase
