// From what a user typed to the game and the position that it means.
#pragma once

#include <string>
#include <vector>

#include "lookup/reader.h"

namespace plybase {

// Each part is empty if not given.
struct PositionText {
  std::string game;
  std::string board;
  std::string side;
  std::string moves;
};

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

}  // namespace plybase
