// Monte Carlo estimates of the random-play values, for positions of any size.
#pragma once

#include <span>
#include <vector>

#include "games/rules.h"
#include "games/values.h"
#include "search/search_value.h"

namespace plybase {

constexpr int max_playouts = 1'000'000'000;
// For a picture or a grid. Two decimals of a chance are then nearly right.
inline int usual_playouts(const Game& game) {
  // Only placements have kernels, which are far quicker.
  return game.graph_rules() != nullptr ? 5000 : 100'000;
}

struct Playouts {
  // For each position. It is 0 if none were asked for.
  int count = 0;
  int seed = 1;

  Playouts or_else(int usual_count) const { return {count == 0 ? usual_count : count, seed}; }
};

struct RandomEstimate {
  int playouts = 0;
  RandomPlay mean;
  // The standard error of the mean score. It is 0 only if the mean is exact.
  double score_error = 0;

  bool is_exact() const { return score_error == 0; }
  // From the estimate of a child to that of the move that leads to it, as Values::before().
  RandomEstimate before_move(int view = -1) const {
    return {playouts, view < 0 ? mean.for_opponent() : mean, score_error};
  }
};

// An estimate depends only on the position's class, the count and the seed. Throws OutOfTime as
// soon as it is plain that they take far longer than the clock allows.
std::vector<RandomEstimate> run_playouts(const Game& game, std::span<const State> states,
                                         Playouts playouts, std::optional<int> threads);

}  // namespace plybase
