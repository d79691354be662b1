// The length of a drawn game. Both sides want the longest, which is not a contest that minimax can
// settle.
#pragma once

#include <algorithm>
#include <unordered_map>

#include "games/rules.h"

namespace plybase {

// In placements, from a drawn position. `is_won(child)` says whether the child's mover wins.
template <class IsWon>
int longest_draw(const Rules& rules, Position start, IsWon is_won) {
  std::unordered_map<Position, int, PositionHash> known;
  const auto longest_from = [&](const auto& self, Position position) -> int {
    if (const auto found = known.find(position); found != known.end()) return found->second;
    int longest = 0;
    for (const Move move : rules.moves(position)) {
      if (longest == rules.geometry().empties(position)) break;
      const Position child = rules.play(position, move);
      if (is_won(child)) continue;
      longest = std::max(longest, self(self, child) + (move == pass_move ? 0 : 1));
    }
    return known[position] = longest;
  };
  return longest_from(longest_from, start);
}

}  // namespace plybase
