// An opponent that gives nothing away, and gives an agent the most chances to err.
#pragma once

#include "analysis/grading/agent.h"
#include "lookup/oracle.h"

namespace plybase {

struct SteeredMove {
  Move move;
  // Less is better: it wins sooner, or holds out longer.
  int rank = 0;
};

// Best first, as far as a glance shows it. That only steers, and is no value.
std::vector<SteeredMove> steer(Oracle& oracle, const State& state, std::span<const Move> moves);

// The moves that keep the mover's score, and if that is a win, reach it soonest. They are all its
// moves if it cannot do worse. Throws OutOfTime.
std::vector<Move> sound_moves(Oracle& oracle, const State& state, int score);

// In a game whose start is not solved, it goes by the glance alone until positions are quick.
Decision sparring_move(Oracle& oracle, const State& state, bool is_solved);

}  // namespace plybase
