// What a user's text turned out to mean.
#pragma once

#include "games/catalog.h"
#include "notation/record.h"

namespace plybase {

struct Located {
  SharedGame game;
  // Before the moves.
  State start;
  std::vector<Move> moves;
  State state;
  // No side was given, and the board allows either.
  bool side_is_guessed = false;
  // The board is from the mover's view, and the side in `state` was made up.
  bool is_for_either_side = false;
  // On a board of marks of which either may begin: the one that did, or that was taken to.
  std::optional<char32_t> first_mark;
  bool first_is_assumed = false;
  Tags tags;
  // What was assumed or passed over.
  std::vector<std::pair<std::string, Remedy>> notes;

  // Only for a game that has cells.
  const Rules& rules() const { return *game->cell_rules(); }
  void note(std::string fact, Remedy remedy = {}) {
    notes.emplace_back(std::move(fact), std::move(remedy));
  }
};

}  // namespace plybase
