// Othello games in PGN, as the WTHOR database is exported: tags in brackets, and then the moves.
#pragma once

#include <string>
#include <string_view>

#include "notation/formats/position_text.h"

namespace plybase {

// Whether it begins as [Event "x"] does.
bool is_pgn(std::string_view text);
// One game. Throws InputError.
PositionText read_pgn(std::string_view text);

}  // namespace plybase
