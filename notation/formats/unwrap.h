// What stands in a board's place may be a whole game or a record.
#pragma once

#include <vector>

#include "notation/formats/position_text.h"

namespace plybase {

// Three backticks or tildes, and perhaps the name of a language.
bool is_markdown_fence(std::string_view line);

// "b1c1", "1. B1" or "b:B1". No board begins so.
bool begins_with_move(std::string_view text);

struct Unwrapped {
  PositionText text;
  // For moves that came without a game: the likely ones, after the usual game unless it is PGN.
  bool game_is_open = false;
  bool is_othello = false;
};

// Takes GGF, PGN, a JSON object or a bare transcript apart. `rules` is the game that is named, if
// one is. Throws InputError.
Unwrapped unwrap(PositionText text, const Rules* rules);

}  // namespace plybase
