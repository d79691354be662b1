// What each move of a game gave away.
#pragma once

#include "commands/request.h"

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
  // As players count, without passes. A pass has that of the move before it.
  int move_number;
  State before;
  Move move;
  // One of the two: exact, or in the values of a shallow search where the position
  // could not be solved in time.
  std::optional<Judgement> judgement;
  std::optional<Judgement> estimate;

  bool is_mistake() const { return judgement && judgement->regret() > 0; }
  bool turns_result() const { return judgement && judgement->turns_result(); }
};

// For a whole game, unless a time for each position is stated.
constexpr double seconds_for_review = 10;

struct ReviewReport {
  Located game;
  // At least one.
  std::vector<ReviewedMove> moves;

  // The first player's score at the end of the game, or with perfect play from where it stops.
  std::optional<int> result() const;
  std::uint64_t unsolved_moves() const;
  // Over the moves that were solved.
  int given_away(Side side) const;
  // The last move that is known to have changed who wins, or null.
  const ReviewedMove* turning_move() const;
  // The first of the moves from which on all are solved, or null.
  const ReviewedMove* first_exact_move() const;
  // As the record has it.
  std::optional<std::string> player_name(Side side) const;
  // For people: that name, or else the side's.
  std::string player(Side side) const;
  // "NAME (Black) against NAME (White)", or empty if the record names neither.
  std::string players() const;
};

// The game of the options `board` and `moves`.
Located game_to_review(Request& request);
// Throws InputError for options that suit no review.
void check_review_options(const Request& request);
ReviewReport review(Request& request, const Located& game);
// Its judging alone, within about `seconds` in all, besides the clock's time for each position.
// More detail than the score only puts the better moves in order.
std::vector<ReviewedMove> judge_moves(Oracle& oracle, const Located& game, std::size_t last_moves,
                                      Detail detail, double seconds, Progress& progress);
Json review_json(const ReviewReport& report);

}  // namespace plybase
