// A position as a picture of its own, with a heat map of its moves.
#pragma once

#include <optional>

#include "games/game.h"
#include "query/drawing/board_drawing.h"
#include "query/report/value_grid.h"

namespace plybase {

// The size of a value whose colour is at its strongest.
double full_strength(const Game& game, const ValueGrid& grid);
// Whose turn it is and what the values are, below a board that ends at `bottom`.
double height_of_captions(const std::optional<ValueGrid>& grid);
void draw_captions(const Canvas& canvas, const Game& game, const State& state,
                   const std::optional<ValueGrid>& grid, double width, double bottom);

// With coordinates and a caption. It refers to the game.
Picture board_picture(const Game& game, const State& state, const std::optional<ValueGrid>& grid);

}  // namespace plybase
