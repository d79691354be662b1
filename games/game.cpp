#include "games/game.h"

#include <algorithm>

namespace plybase {

bool MoveList::contains(Move move) const {
  return std::find(begin(), end(), move) != end();
}

std::optional<Move> Game::move_of(const State& state, int action) const {
  for (const Move move : moves(state)) {
    if (action_of(move) == action) return move;
  }
  return std::nullopt;
}

}  // namespace plybase
