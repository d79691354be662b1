// Uniformly random games of any game, by its plain rules.
#pragma once

#include <random>
#include <unordered_set>

#include "base/request_clock.h"
#include "search/random/playout_kernels.h"

namespace plybase {

// It refers to the game.
class PlainPlayouts {
 public:
  explicit PlainPlayouts(const Game& game) : game_(game) {}

  // For the side to move. A limit on their length would lean them towards draws, so a game is a
  // draw only once no end can be reached from it.
  PlayoutTally play(const State& root, int games, std::mt19937_64& random);

 private:
  int play_once(const State& root, std::mt19937_64& random);
  bool can_end(const State& from);

  const Game& game_;
  std::unordered_set<State, PositionHash> trapped_;
  Pacer pacer_;
};

}  // namespace plybase
