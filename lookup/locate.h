// From what a user typed to the game and the position that it means.
#pragma once

#include <string>
#include <vector>

#include "lookup/reader.h"
#include "notation/formats/position_text.h"
#include "notation/record.h"

namespace plybase {

struct Located {
  SharedRules game;
  // Before the moves.
  State start;
  std::vector<Move> moves;
  State state;
  bool side_is_guessed = false;
};

// Tic-tac-toe, unless the database is without it.
SharedRules usual_game(Reader& reader);

// Without a game, the board's size picks one. Throws InputError.
Located locate(Reader& reader, const PositionText& text, const Notes& note);
// The same for an entry of a file. `game` is for one that names none, and may be empty.
Located locate(Reader& reader, const Record& record, const std::string& game, Dialect dialect,
               const Notes& note);

}  // namespace plybase
