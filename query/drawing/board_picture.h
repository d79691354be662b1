// Boards, large and small.
#pragma once

#include <optional>

#include "games/rules.h"
#include "query/drawing/canvas.h"
#include "query/report/value_grid.h"

namespace plybase {

// Where a board and its cells are.
struct BoardPlace {
  const Look& look;
  Point corner;
  double cell_size;

  Box box() const {
    return {corner.x, corner.y, cell_size * static_cast<double>(look.columns.size()),
            cell_size * static_cast<double>(look.rows.size())};
  }
  Box cell(int index) const {
    const CellLook& cell = look.cells[index];
    return {corner.x + cell.x * cell_size, corner.y + cell.y * cell_size, cell_size, cell_size};
  }
};

// `highlighted` cells get a yellow ground.
void draw_board(const Canvas& canvas, const Rules& rules, const State& state,
                const BoardPlace& place, Bits highlighted = 0);

// The size of a value whose colour is at its strongest.
double full_strength(const Game& game, const ValueGrid& grid);
// Whose turn it is and what the values are, below a board that ends at `bottom`.
double height_of_captions(const std::optional<ValueGrid>& grid);
void draw_captions(const Canvas& canvas, const Game& game, const State& state,
                   const std::optional<ValueGrid>& grid, double width, double bottom);

// With coordinates and a caption. It refers to the game.
Picture board_picture(const Game& game, const State& state, const std::optional<ValueGrid>& grid);

}  // namespace plybase
