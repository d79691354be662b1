// Othello games in PGN, as the WTHOR database is exported: tags in brackets, and then the moves.
#pragma once

#include <string>
#include <string_view>

namespace plybase {

// Whether it begins as [Event "x"] does.
bool is_pgn(std::string_view text);
// One game's moves as a transcript. Throws InputError.
std::string moves_of_pgn(std::string_view text);

}  // namespace plybase
