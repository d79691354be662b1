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

const std::string& Game::definition() const {
  static const std::string none;
  return none;
}

Contents Game::contents_of(const State& state) const {
  Contents contents(look().cells.size());
  for (const Side side : {Side::first, Side::second}) {
    for (const int cell : Cells(state.pieces_of(side))) contents[cell] = number(side);
  }
  return contents;
}

}  // namespace plybase
