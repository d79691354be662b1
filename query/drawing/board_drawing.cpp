#include "query/drawing/board_drawing.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "games/rules.h"

namespace plybase {
namespace {

constexpr Colour felt{0.11, 0.52, 0.31};
constexpr Colour felt_line{0.04, 0.27, 0.16};
constexpr Colour rack{0.72, 0.74, 0.76};
constexpr Colour wall{0.33, 0.35, 0.38};
constexpr Colour ending_green{0.62, 0.89, 0.66};
constexpr Colour highlight{1.0, 0.85, 0.30};
constexpr Colour orange{0.95, 0.55, 0.05};
constexpr Colour light_wood{0.94, 0.86, 0.70};
constexpr Colour wood{0.80, 0.66, 0.46};
constexpr Colour dark_wood{0.50, 0.38, 0.24};
constexpr std::array<Colour, 2> box_tints = {{{0.72, 0.88, 0.74}, {0.86, 0.78, 0.94}}};

// A position with the spots of it that are to stand out.
struct Scene {
  const Canvas& canvas;
  const BoardPlace& place;
  std::vector<Spot> marked;

  bool is_marked(Spot spot) const {
    return std::ranges::any_of(marked,
                               [&](Spot one) { return one.x == spot.x && one.y == spot.y; });
  }
};

std::vector<Point> hexagon(Point centre, double width) {
  std::vector<Point> corners;
  for (int corner = 0; corner < 6; ++corner) {
    const double angle = corner * std::numbers::pi / 3;
    corners.push_back({centre.x + width / std::numbers::sqrt3 * std::sin(angle),
                       centre.y + width / std::numbers::sqrt3 * std::cos(angle)});
  }
  return corners;
}

void draw_grid(const Scene& scene) {
  const auto& [canvas, place, marked] = scene;
  const Look& look = place.look;
  const Box box = place.box();
  const double size = place.cell_size;
  const bool is_felt = look.ground == Ground::felt;
  canvas.fill(box, is_felt ? felt : colours::white);
  for (const CellLook& cell : look.cells) {
    if (look.ground == Ground::chequers)
      canvas.fill(place.cell_at(cell.centre()),
                  std::lround(cell.x + cell.y) % 2 == 0 ? light_wood : wood);
  }
  for (const Spot spot : marked) canvas.fill(place.cell_at(spot), highlight);
  const Colour colour = is_felt ? felt_line : colours::grey;
  const double width = std::max(0.5, size * 0.018);
  for (int column = 1; column < std::ssize(place.look.columns); ++column) {
    canvas.line({box.x + column * size, box.y}, {box.x + column * size, box.y + box.height}, colour,
                width);
  }
  for (int row = 1; row < std::ssize(place.look.rows); ++row) {
    canvas.line({box.x, box.y + row * size}, {box.x + box.width, box.y + row * size}, colour,
                width);
  }
  canvas.outline(box, colour, is_felt ? 2.5 * width : width);
}

// A side's edge lies under the cells, so only its outer half shows.
void draw_strokes(const Canvas& canvas, const BoardPlace& place, bool is_rim) {
  const double size = place.cell_size;
  for (const auto& [from, to, side] : place.look.strokes) {
    const bool is_dot = from.x == to.x && from.y == to.y;
    const double width = size * (side ? (is_rim ? 0.3 : 0.26) : is_dot ? 0.16 : 0.025);
    const Colour colour = is_rim || side == Side::first || is_dot ? colours::ink
                          : side                                  ? colours::white
                                                                  : dark_wood;
    canvas.line(place.at(from), place.at(to), colour, width);
    for (const Spot end : {from, to}) canvas.disc(place.at(end), width / 2, colour);
  }
}

void draw_ground(const Scene& scene) {
  const auto& [canvas, place, marked] = scene;
  const double size = place.cell_size;
  const auto colour_of = [&](const CellLook& cell, Colour usual) {
    return scene.is_marked(cell.centre()) ? highlight : usual;
  };
  switch (place.look.ground) {
    case Ground::paper:
    case Ground::felt:
    case Ground::chequers:
      return draw_grid(scene);
    case Ground::rack:
      canvas.fill(place.box(), rack, size * 0.12);
      for (const CellLook& cell : place.look.cells)
        canvas.disc(place.at(cell.centre()), size * 0.45, colour_of(cell, colours::white));
      return;
    case Ground::hexagons:
      draw_strokes(canvas, place, true);
      draw_strokes(canvas, place, false);
      for (const CellLook& cell : place.look.cells) {
        canvas.polygon(hexagon(place.at(cell.centre()), size * 1.02), dark_wood);
        canvas.polygon(hexagon(place.at(cell.centre()), size * 0.97), colour_of(cell, light_wood));
      }
      return;
    case Ground::points:
      canvas.fill(place.box(), light_wood, size * 0.12);
      draw_strokes(canvas, place, false);
      for (const CellLook& cell : place.look.cells)
        canvas.disc(place.at(cell.centre()), size * (scene.is_marked(cell.centre()) ? 0.38 : 0.07),
                    colour_of(cell, dark_wood));
      return;
    case Ground::pits:
      return canvas.fill(place.box(), wood, size * 0.4);
    case Ground::dots:
    case Ground::heaps:
      return canvas.fill(place.box(), colours::white);
  }
}

// A line may have any shape, so its cells are marked and not struck through.
void draw_special_cells(const Canvas& canvas, const Game& game, const State& state,
                        const BoardPlace& place) {
  const double size = place.cell_size;
  for (const CellLook& cell : place.look.cells) {
    if (cell.is_blocked)
      canvas.fill(place.cell_at(cell.centre()).grown(-size * 0.03), wall, size * 0.06);
  }
  for (const int cell : Cells(game.ending_cells(state))) {
    canvas.fill(place.cell(cell).grown(-size * 0.08), ending_green,
                size * (place.look.ground == Ground::rack ? 0.42 : 0.1));
  }
}

bool is_disc(Piece piece) {
  return piece == Piece::black_disc || piece == Piece::white_disc;
}

void draw_piece(const Canvas& canvas, Piece piece, Ground ground, const Box& cell) {
  const Point at = cell.centre();
  const double size = cell.width;
  if (is_disc(piece)) {
    const double radius = size * (ground == Ground::felt ? 0.41 : 0.36);
    canvas.disc({at.x + size * 0.015, at.y + size * 0.025}, radius, Colour{}.faded(0.3));
    canvas.disc(at, radius,
                piece == Piece::black_disc ? Colour{0.07, 0.07, 0.08} : Colour{0.98, 0.98, 0.96});
    return;
  }
  if (ground == Ground::points) {
    canvas.disc(at, size * 0.3, dark_wood);
    canvas.disc(at, size * 0.28, colours::white);
  }
  const double width = std::max(1.2, size * 0.075);
  const double reach = size * (ground == Ground::rack     ? 0.21
                               : ground == Ground::points ? 0.14
                                                          : 0.25);
  if (piece == Piece::ring) return canvas.ring(at, reach * 1.12, colours::ink, width);
  canvas.line({at.x - reach, at.y - reach}, {at.x + reach, at.y + reach}, colours::ink, width);
  canvas.line({at.x - reach, at.y + reach}, {at.x + reach, at.y - reach}, colours::ink, width);
}

void draw_content(const Scene& scene, const CellLook& cell, int content) {
  const auto& [canvas, place, marked] = scene;
  const double size = place.cell_size;
  const Box box = place.cell_at(cell.centre());
  const Point at = box.centre();
  const bool is_marked = scene.is_marked(cell.centre());
  const SideLook& owner = place.look.sides[(content + 1) % 2];
  switch (cell.shape) {
    case Shape::cell:
      if (content == 0) return;
      draw_piece(canvas, owner.piece, place.look.ground, box);
      // A disc hides most of its cell's ground.
      if (is_disc(owner.piece) && is_marked) canvas.disc(at, size * 0.17, orange);
      if (place.look.shows_ages)
        canvas.text({box.x + size * 0.86, box.y + size * 0.85}, std::to_string((content + 1) / 2),
                    {size * 0.2, colours::grey});
      return;
    case Shape::pit:
    case Shape::store: {
      const double extra = cell.shape == Shape::store ? size : 0;
      canvas.fill(Box{box.x, box.y - extra / 2, size, size + extra}.grown(-size * 0.08),
                  is_marked ? highlight : light_wood, size * 0.42);
      return canvas.text(at, std::to_string(content),
                         {std::max(size * 0.3, std::min(size * 0.55, 11.0)),
                          content == 0 ? wood : colours::ink, true});
    }
    case Shape::line_across:
    case Shape::line_down: {
      const Point half = cell.shape == Shape::line_across ? Point{size / 2, 0} : Point{0, size / 2};
      const Colour colour = is_marked      ? (content != 0 ? orange : highlight)
                            : content != 0 ? colours::ink
                                           : colours::pale.faded(0.5);
      return canvas.line({at.x - half.x, at.y - half.y}, {at.x + half.x, at.y + half.y}, colour,
                         size * (is_marked      ? 0.12
                                 : content != 0 ? 0.07
                                                : 0.02));
    }
    case Shape::box:
      if (content == 0) return;
      canvas.fill(box.grown(-size * 0.035), box_tints.at(content - 1));
      return canvas.text(at, owner.name, {size * 0.42, colours::ink, true});
    case Shape::heap:
      for (const Spot spot : marked) {
        if (spot.y == cell.centre().y) canvas.disc(place.at(spot), size * 0.46, highlight);
      }
      for (int object = 0; object < content; ++object)
        canvas.disc({at.x + object * size, at.y}, size * 0.34, wood);
  }
}

}  // namespace

void draw_board(const Canvas& canvas, const Game& game, const State& state, const BoardPlace& place,
                const State& before, std::span<const Move> marked) {
  Scene scene{canvas, place};
  for (const Move move : marked) {
    if (const MoveLook look = game.look_of(before, move); !look.from)
      scene.marked.push_back(look.at);
  }
  draw_ground(scene);
  draw_special_cells(canvas, game, state, place);
  const Contents contents = game.contents_of(state);
  for (std::size_t cell = 0; cell < contents.size(); ++cell)
    draw_content(scene, place.look.cells[cell], contents[cell]);
  if (place.look.ground == Ground::dots) draw_strokes(canvas, place, false);
  for (const Move move : marked) {
    if (const auto [at, from] = game.look_of(before, move); from)
      draw_arrow(canvas, place, *from, at, orange);
  }
}

Point draw_arrow(const Canvas& canvas, const BoardPlace& place, Spot from, Spot to, Colour colour) {
  const double length = std::hypot(to.x - from.x, to.y - from.y);
  const Spot unit{(to.x - from.x) / length, (to.y - from.y) / length};
  const auto point = [&](double along, double aside) {
    return place.at(
        {from.x + unit.x * along - unit.y * aside, from.y + unit.y * along + unit.x * aside});
  };
  const double tip = length - 0.08;
  const double neck = tip - 0.24;
  canvas.polygon({point(0.25, 0.045), point(neck, 0.045), point(neck, 0.13), point(tip, 0),
                  point(neck, -0.13), point(neck, -0.045), point(0.25, -0.045)},
                 colour);
  return point(length > 1 ? length - 0.45 : 0.48, 0);
}

}  // namespace plybase
