// What each move of a game gave away.
#pragma once

#include <optional>
#include <vector>

#include "lookup/reader.h"
#include "notation/locate.h"

namespace plybase {

constexpr int review_depth = 6;

struct Judgement {
  // For the mover, before the move and after it.
  int score = 0;
  int move_score = 0;
  std::vector<Move> best;

  int regret() const { return score - move_score; }
  bool turns_result() const { return sign(score) != sign(move_score); }
};

struct ReviewedMove {
  State before;
  Move move;
  // One of the two: exact, or in the values of a search `review_depth` deep where the position
  // could not be solved in time.
  std::optional<Judgement> judgement;
  std::optional<Judgement> estimate;
};

std::vector<ReviewedMove> review(Oracle& oracle, const Located& game, Detail detail,
                                 Progress& progress);

}  // namespace plybase
