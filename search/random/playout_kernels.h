// Uniformly random games from one position, as fast as each family allows.
#pragma once

#include <functional>
#include <random>

#include "games/rules.h"

namespace plybase {

// Whole numbers, so that the order in which batches are added changes nothing.
struct PlayoutTally {
  std::int64_t wins = 0;
  std::int64_t losses = 0;
  std::int64_t scores = 0;
  // Large results would overflow an integer. It is exact for those of any board.
  double squared_scores = 0;

  void add(int score, std::int64_t times = 1) {
    (score > 0 ? wins : losses) += score == 0 ? 0 : times;
    scores += times * score;
    squared_scores += static_cast<double>(times * score) * score;
  }
  void add(const PlayoutTally& other) {
    wins += other.wins;
    losses += other.losses;
    scores += other.scores;
    squared_scores += other.squared_scores;
  }
};

// For the side to move in an unfinished position. It is safe on many threads at once, and plays the
// same games on every processor.
using PlayoutKernel =
    std::function<PlayoutTally(Position root, int games, std::mt19937_64& random)>;

// It refers to the rules.
PlayoutKernel make_playout_kernel(const Rules& rules, bool may_use_fast_target = true);

}  // namespace plybase
