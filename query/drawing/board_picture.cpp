#include "query/drawing/board_picture.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "notation/names.h"
#include "query/drawing/text_card.h"
#include "query/report/wording.h"

namespace plybase {
namespace {

constexpr Colour felt{0.11, 0.52, 0.31};
constexpr Colour felt_line{0.04, 0.27, 0.16};
constexpr Colour rack{0.72, 0.74, 0.76};
constexpr Colour wall{0.33, 0.35, 0.38};
constexpr Colour ending_green{0.62, 0.89, 0.66};
constexpr Colour highlight{1.0, 0.85, 0.30};

void draw_ground(const Canvas& canvas, const BoardPlace& place, Bits highlighted) {
  const Look& look = place.look;
  const Box box = place.box();
  const double size = place.cell_size;
  if (look.ground == Ground::rack) {
    canvas.fill(box, rack, size * 0.12);
    for (int cell = 0; cell < std::ssize(look.cells); ++cell) {
      canvas.disc(place.cell(cell).centre(), size * 0.45,
                  has(highlighted, cell) ? highlight : colours::white);
    }
    return;
  }
  const bool is_felt = look.ground == Ground::felt;
  canvas.fill(box, is_felt ? felt : colours::white);
  for (const int cell : Cells(highlighted)) canvas.fill(place.cell(cell), highlight);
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

// A line may have any shape, so its cells are marked and not struck through.
void draw_special_cells(const Canvas& canvas, const Rules& rules, const State& state,
                        const BoardPlace& place) {
  const double size = place.cell_size;
  for (const int cell : Cells(rules.geometry().blocked()))
    canvas.fill(place.cell(cell).grown(-size * 0.03), wall, size * 0.06);
  for (const int cell : Cells(rules.completed_lines(state.position))) {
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
    canvas.disc({at.x + size * 0.015, at.y + size * 0.025}, size * 0.41, Colour{}.faded(0.3));
    canvas.disc(at, size * 0.41,
                piece == Piece::black_disc ? Colour{0.07, 0.07, 0.08} : Colour{0.98, 0.98, 0.96});
    return;
  }
  const double width = std::max(1.2, size * 0.075);
  const double reach = size * (ground == Ground::rack ? 0.21 : 0.25);
  if (piece == Piece::ring) return canvas.ring(at, reach * 1.12, colours::ink, width);
  canvas.line({at.x - reach, at.y - reach}, {at.x + reach, at.y + reach}, colours::ink, width);
  canvas.line({at.x - reach, at.y + reach}, {at.x + reach, at.y - reach}, colours::ink, width);
}

void draw_coordinates(const Canvas& canvas, const BoardPlace& place) {
  const TextStyle style{14, colours::grey};
  const double size = place.cell_size;
  for (double x = place.corner.x - size / 2; const std::string& column : place.look.columns)
    canvas.text({x += size, place.corner.y - 15}, column, style);
  for (double y = place.corner.y - size / 2; const std::string& row : place.look.rows)
    canvas.text({place.corner.x - 16, y += size}, row, style);
}

void draw_values(const Canvas& canvas, const Rules& rules, const BoardPlace& place,
                 const ValueGrid& grid) {
  const double size = place.cell_size;
  for (const auto& [cell, value] : grid.by_move) {
    const Point at = place.cell(cell).centre();
    const double strength = std::abs(value) / full_strength(rules, grid);
    // On green, red and blue need a white ground to be told apart.
    if (place.look.ground == Ground::felt) {
      canvas.fill(place.cell(cell).grown(-size * 0.04), colours::white.faded(0.93), size * 0.1);
    }
    canvas.glow(at, size * (place.look.ground == Ground::paper ? 0.49 : 0.46), 0.6,
                (value > 0 ? colours::red : colours::blue).faded(strength));
    canvas.text(at, grid.label(cell),
                {size * (grid.is_whole_numbers ? 0.28 : 0.2),
                 strength > 0.8 ? colours::white : colours::ink, true, TextStyle::Align::centre,
                 size * (grid.estimated.contains(cell) ? 0.8 : 0.66)});
  }
}

}  // namespace

void draw_board(const Canvas& canvas, const Rules& rules, const State& state,
                const BoardPlace& place, Bits highlighted) {
  draw_ground(canvas, place, highlighted);
  draw_special_cells(canvas, rules, state, place);
  for (const Side side : {Side::first, Side::second}) {
    const Piece piece = place.look.side(side).piece;
    for (const int cell : Cells(state.pieces_of(side))) {
      draw_piece(canvas, piece, place.look.ground, place.cell(cell));
      // A disc hides most of its cell's ground.
      if (is_disc(piece) && has(highlighted, cell))
        canvas.disc(place.cell(cell).centre(), place.cell_size * 0.17, Colour{0.95, 0.55, 0.05});
    }
  }
}

double full_strength(const Game& game, const ValueGrid& grid) {
  // Margins seldom near their limit, so a quarter of it already glows in full.
  double strength = std::max(1.0, game.max_score() / 4.0);
  for (const auto& [move, value] : grid.by_move) strength = std::max(strength, std::abs(value));
  return strength;
}

double height_of_captions(const std::optional<ValueGrid>& grid) {
  if (!grid) return 48;
  return grid->footnote.empty() ? 88 : 107;
}

void draw_captions(const Canvas& canvas, const Game& game, const State& state,
                   const std::optional<ValueGrid>& grid, double width, double bottom) {
  std::string heading = fmt::format("{} to move", side_name(game, state.to_move));
  if (game.status(state) == Status::pass) heading += ", and must pass";
  if (game.status(state) == Status::over)
    heading = verdict(game, state.to_move, Values::finished(game.final_score(state)));
  TextStyle style{16, colours::ink, true, TextStyle::Align::centre, width - 24};
  canvas.text({width / 2, bottom + 25}, heading, style);
  if (!grid) return;
  style = {12.5, colours::grey, false, TextStyle::Align::centre, width - 24};
  canvas.text({width / 2, bottom + 49}, grid->caption + ".", style);
  canvas.text({width / 2, bottom + 68},
              fmt::format("Red is good for {}, and blue for {}.", side_name(game, grid->side),
                          side_name(game, other(grid->side))),
              style);
  if (!grid->footnote.empty()) canvas.text({width / 2, bottom + 87}, grid->footnote, style);
}

Picture board_picture(const Game& game, const State& state, const std::optional<ValueGrid>& grid) {
  if (game.look().cells.empty()) return card_picture(game, state, grid);
  const Rules& rules = *game.cell_rules();
  const Geometry& board = rules.geometry();
  const double cell_size = std::clamp(340.0 / std::max(board.width(), board.height()), 64.0, 110.0);
  const double margin = 36;
  const double width = std::max(board.width() * cell_size + 2 * margin, 400.0);
  const BoardPlace place{
      rules.look(), {(width - board.width() * cell_size) / 2, margin}, cell_size};
  const double bottom = margin + place.box().height;
  return {width, bottom + height_of_captions(grid), [=, &rules](const Canvas& canvas) {
            draw_board(canvas, rules, state, place);
            draw_coordinates(canvas, place);
            draw_captions(canvas, rules, state, grid, width, bottom);
            if (grid) draw_values(canvas, rules, place, *grid);
          }};
}

}  // namespace plybase
