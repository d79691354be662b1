// A board with what is on it, at any size, from the game's look.
#pragma once

#include <span>

#include "games/game.h"
#include "query/drawing/canvas.h"

namespace plybase {

// Where a board and its cells are.
struct BoardPlace {
  const Look& look;
  Point corner;
  double cell_size;

  Box box() const { return {corner.x, corner.y, cell_size * look.size.x, cell_size * look.size.y}; }
  Point at(Spot spot) const {
    return {corner.x + spot.x * cell_size, corner.y + spot.y * cell_size};
  }
  Box cell_at(Spot centre) const { return Box{at(centre).x, at(centre).y}.grown(cell_size / 2); }
  Box cell(int index) const { return cell_at(look.cells[index].centre()); }
};

// The `marked` moves of the state `before` are shown in yellow.
void draw_board(const Canvas& canvas, const Game& game, const State& state, const BoardPlace& place,
                const State& before = {}, std::span<const Move> marked = {});

// From the rim of the piece at `from`. Returns where a label is clear of its head and of other
// arrows.
Point draw_arrow(const Canvas& canvas, const BoardPlace& place, Spot from, Spot to, Colour colour);

}  // namespace plybase
