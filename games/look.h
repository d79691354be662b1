// How a game is shown, as data. It says nothing of the rules.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "games/position.h"

namespace plybase {

// How people write the game's boards, which decides the alphabets that are read.
enum class Style {
  marks,          // o and x on a grid
  falling_marks,  // the same in a rack
  discs,          // Black and White
};

enum class Ground { paper, rack, felt };
enum class Piece { ring, cross, black_disc, white_disc };

struct SideLook {
  std::string name;
  // What stands for its pieces in a board of text, or 0.
  char mark;
  Piece piece;
};

struct CellLook {
  std::string name;
  // Its top left corner, in cells' widths from the board's.
  double x;
  double y;
  bool is_blocked;
};

struct Look {
  Style style = Style::marks;
  Ground ground = Ground::paper;
  std::array<SideLook, 2> sides = {{{"o", 'o', Piece::ring}, {"x", 'x', Piece::cross}}};
  // Whether a player picks a column, by its number from 1, and not a cell.
  bool picks_column = false;
  // In the order of a board's text. Rules that give none get their grid, with these labels. Any
  // other game without them is shown as text.
  std::vector<CellLook> cells;
  std::vector<std::string> columns;
  std::vector<std::string> rows;

  const SideLook& side(Side which) const { return sides[number(which) - 1]; }
};

}  // namespace plybase
