// The Generic Game Format of the Othello servers: (;GM[Othello]BO[4 ---- -O*- -*O- ---- *]B[b1];)
#pragma once

#include <optional>
#include <string_view>

#include "lookup/forms/position_text.h"

namespace plybase {

bool is_ggf(std::string_view text);
// The length of the first game, if the text holds all of it.
std::optional<std::size_t> end_of_ggf(std::string_view text);
// One game. Throws InputError.
PositionText read_ggf(std::string_view text);

}  // namespace plybase
