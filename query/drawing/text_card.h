// A position of a game without cells, drawn as the text that its user gave.
#pragma once

#include "games/game.h"
#include "query/drawing/canvas.h"
#include "query/report/value_grid.h"

namespace plybase {

class TextCard {
 public:
  // A longer line is broken, and a text that is still too long is cut.
  TextCard(const Game& game, const State& state, std::size_t most_columns);

  // With letters of that size.
  double width(double size) const;
  double height(double size) const;
  // With letters as large as fit the box, up to `size`.
  void draw(const Canvas& canvas, const Box& box, double size) const;

 private:
  std::vector<std::string> lines_;
  std::size_t columns_ = 1;
};

// The card, with each move's value below it. It refers to the game.
Picture card_picture(const Game& game, const State& state, const std::optional<ValueGrid>& grid);

}  // namespace plybase
