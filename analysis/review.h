// What each move of a game gave away.
#pragma once

#include <optional>
#include <vector>

#include "lookup/reader.h"
#include "notation/locate.h"

namespace plybase {

struct Judgement {
  // For the mover, before the move and after it.
  int score = 0;
  int move_score = 0;
  std::vector<Move> best;
  // Of the search behind an estimate.
  int depth = 0;

  int regret() const { return score - move_score; }
  bool turns_result() const { return sign(score) != sign(move_score); }
};

struct ReviewedMove {
  // In the game, from 1.
  int number;
  State before;
  Move move;
  // One of the two: exact, or in the values of a shallow search where the position
  // could not be solved in time.
  std::optional<Judgement> judgement;
  std::optional<Judgement> estimate;
};

struct ReviewScope {
  // More than the score only puts the better moves in order.
  Detail detail = Detail::score;
  std::size_t last_moves = SIZE_MAX;
};

std::vector<ReviewedMove> review(Oracle& oracle, const Located& game, ReviewScope scope,
                                 Progress& progress);

// Over the moves that were solved.
int score_given_away(const std::vector<ReviewedMove>& reviewed, Side side);

}  // namespace plybase
