// The reviews of a file's games, summed up for each player.
#pragma once

#include <map>

#include "commands/review.h"

namespace plybase {

struct PlayerTotals {
  // The side's, in games that name nobody.
  std::string player;
  std::uint64_t games = 0;
  // Of the games that were played to the end.
  std::uint64_t won = 0;
  std::uint64_t drawn = 0;
  std::uint64_t lost = 0;
  // The rest is of these moves. A pass is none.
  std::uint64_t judged_moves = 0;
  std::uint64_t mistakes = 0;
  // The mistakes that changed the result.
  std::uint64_t blunders = 0;
  std::uint64_t gave_away = 0;
};

class Standings {
 public:
  void add(const ReviewReport& report);
  // By points, and then by what they gave away.
  std::vector<PlayerTotals> rows() const;
  Json json() const;

 private:
  // A name is the same in any case, and however its accents are written.
  std::map<std::string, PlayerTotals> by_player_;
};

}  // namespace plybase
