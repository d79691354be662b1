// Boards, large and small.
#pragma once

#include <optional>

#include "query/drawing/canvas.h"
#include "query/report/value_grid.h"

namespace plybase {

// Where a board and its cells are.
struct BoardPlace {
  const Geometry& board;
  Point corner;
  double cell_size;

  Box box() const {
    return {corner.x, corner.y, board.width() * cell_size, board.height() * cell_size};
  }
  Box cell(int index) const {
    return {corner.x + board.column(index) * cell_size, corner.y + board.row(index) * cell_size,
            cell_size, cell_size};
  }
};

// `highlighted` cells get a yellow ground.
void draw_board(const Canvas& canvas, const Rules& rules, const State& state,
                const BoardPlace& place, Bits highlighted = 0);

// With coordinates and a caption. It refers to `rules`.
Picture board_picture(const Rules& rules, const State& state, const std::optional<ValueGrid>& grid);

}  // namespace plybase
