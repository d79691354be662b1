// The rules of a game, restated for all positions that share one set of occupied cells (a slice).
// Within a slice a position is just the mover's pieces, and each rule is a test against a mask that
// is the same for every position. The builder runs these tests on whole vectors of positions.
#pragma once

#include <vector>

#include "games/position.h"

namespace plybase {

// If the mover holds `anchor` and the opponent all of `flipped`, then `flipped` changes hands.
//
//     placed  flipped  anchor
//       .      O  O      X
struct Capture {
  Bits flipped;
  Bits anchor;
};

struct SliceRules {
  // The cells that may be legal in some position of the slice.
  Bits candidates = 0;
  // Whether a placement is legal only if it captures.
  bool must_capture = false;
  // The game is over, with `line_score` for the mover, where the opponent holds all of one of
  // these.
  std::vector<Bits> ending_lines;
  // The score of any other finished position, by the number of the mover's pieces.
  std::vector<int> score_by_pieces;
  int line_score = -1;
};

}  // namespace plybase
