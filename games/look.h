// How a game is shown, as data. It says nothing of the rules.
#pragma once

#include <array>
#include <optional>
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

enum class Ground { paper, rack, felt, hexagons, chequers, points, pits, dots, heaps };
// A pit and a store show a count, and a heap so many objects, from its cell to the right.
enum class Shape { cell, pit, store, line_across, line_down, box, heap };
enum class Piece { ring, cross, black_disc, white_disc };

struct SideLook {
  std::string name;
  // What stands for its pieces in a board of text, or 0.
  char mark;
  Piece piece;
};

// In cells' widths from the board's top left corner.
struct Spot {
  double x = 0;
  double y = 0;
};

// For each cell of a look: the side that holds it, or how many things it has.
using Contents = std::vector<std::uint8_t>;

struct CellLook {
  std::string name;
  // Its top left corner, in cells' widths from the board's.
  double x;
  double y;
  bool is_blocked = false;
  Shape shape = Shape::cell;

  Spot centre() const { return {x + 0.5, y + 0.5}; }
};

// A coordinate, which stands outside a point of the board's edge.
struct LabelLook {
  enum class Place { above, left, below };

  std::string text;
  Spot at;
  Place place;
};

// A line on the board: a link between cells, or an edge that belongs to a side. A dot has no
// length.
struct StrokeLook {
  Spot from;
  Spot to;
  std::optional<Side> side;
};

// Where a move is shown. One that moves a piece is an arrow.
struct MoveLook {
  Spot at;
  std::optional<Spot> from;
};

struct Look {
  Style style = Style::marks;
  Ground ground = Ground::paper;
  std::array<SideLook, 2> sides = {{{"o", 'o', Piece::ring}, {"x", 'x', Piece::cross}}};
  // Whether a player picks a column, by its number from 1, and not a cell.
  bool picks_column = false;
  // In the order of a board's text. A game without them is shown as text.
  std::vector<CellLook> cells;
  std::vector<std::string> columns;
  std::vector<std::string> rows;
  std::vector<LabelLook> labels;
  std::vector<StrokeLook> strokes;
  Spot size;
  // Whether contents tell a piece's age too: the first player's are 1, 3, 5 from the oldest on.
  bool shows_ages = false;

  // Then a bare number is a move's name, and not its action.
  bool numbers_its_moves() const { return picks_column || ground == Ground::pits; }
  // Square cells, with their columns and rows.
  void lay_out_grid(int width, int height, Bits blocked = 0);

  const SideLook& side(Side which) const { return sides[number(which) - 1]; }
};

}  // namespace plybase
