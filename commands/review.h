// What each move of a game gave away.
#pragma once

#include "analysis/review.h"
#include "commands/request.h"

namespace plybase {

struct ReviewReport {
  Located game;
  // At least one.
  std::vector<ReviewedMove> moves;

  // The first player's score at the end of the game, or with perfect play from where it stops.
  std::optional<int> result() const;
  std::uint64_t unsolved_moves() const;
  // "NAME (Black) against NAME (White)", or empty if the record does not tell.
  std::string players() const;
};

// The game of the options `board` and `moves`.
Located game_to_review(Request& request);
ReviewReport review(Request& request, const Located& game);
Json review_json(const ReviewReport& report);

// Throws InputError for options that suit no review.
void check_review_options(const Request& request);

}  // namespace plybase
