// Games between two players, with each game's first mistake.
#pragma once

#include "commands/review.h"

namespace plybase {

struct MatchGame {
  Located game;
  // The side of the player that the option `first` names, and that player's score.
  Side seat = Side::first;
  int score = 0;
  // The first judged move that gave anything away.
  std::optional<ReviewedMove> mistake;
  // The moves before it, or of the whole game, that could not be solved in time.
  int unjudged = 0;

  // It went round in circles until the limit made it a draw.
  bool is_endless = false;

  bool was_resigned() const { return !is_endless && game.game->status(game.state) != Status::over; }
};

struct MatchResult {
  Located opening;
  std::array<std::string, 2> names;
  std::uint64_t games = 0;
  // Of the player that the option `first` names.
  int wins = 0;
  int draws = 0;
  int losses = 0;
};

// `take` gets each game as it ends, with the result so far.
MatchResult match(Request& request,
                  const std::function<void(const MatchResult&, const MatchGame&)>& take);
// The same as one object, which is written a game at a time.
void write_match_json(Request& request, const std::function<void(std::string_view)>& write);

}  // namespace plybase
