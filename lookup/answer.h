// What is known about a position and its moves, in the orientation and colours that the user gave.
#pragma once

#include <vector>

#include "lookup/oracle.h"

namespace plybase {

struct RatedMove {
  Move move;
  State next;
  // For the player who makes the move.
  Values values;
};

// Best first: by score, preferred distance, random_score and cell.
std::vector<RatedMove> rate_moves(Oracle& oracle, const State& state, Detail detail = Detail::all);
// The moves that keep the score.
std::vector<Move> best_moves(const std::vector<RatedMove>& best_first);

struct Answer {
  State state;
  Status status = Status::playing;
  bool is_stored = false;
  Values values;
  std::vector<RatedMove> moves;
  // The first move of each position, to the end of the game.
  std::vector<Move> best_line;
};

Answer answer(Oracle& oracle, const State& state);

}  // namespace plybase
