#include "query/drawing/board_picture.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "notation/names.h"
#include "query/drawing/text_card.h"
#include "query/report/wording.h"

namespace plybase {
namespace {

void draw_coordinates(const Canvas& canvas, const BoardPlace& place) {
  using enum LabelLook::Place;
  // Hex's edges and the values of pits reach past the board.
  const double more = place.cell_size * (place.look.ground == Ground::hexagons ? 0.2
                                         : place.look.ground == Ground::pits   ? 0.15
                                                                               : 0);
  for (const LabelLook& label : place.look.labels) {
    const Point at = place.at(label.at);
    canvas.text(
        {at.x - (label.place == left ? 16 + more : 0), at.y + (label.place == above   ? -15 - more
                                                               : label.place == below ? 15 + more
                                                                                      : 0)},
        label.text, {14, colours::grey});
  }
}

Colour heat_of(double value) {
  return value > 0 ? colours::red : colours::blue;
}

// All arrows come first, so that none covers a label.
void draw_arrows(const Canvas& canvas, const Game& game, const State& state,
                 const BoardPlace& place, const ValueGrid& grid) {
  const double size = place.cell_size;
  std::map<Move, Point> labels;
  for (const auto& [move, value] : grid.by_move) {
    const auto [at, from] = game.look_of(state, move);
    const double strength = std::abs(value) / full_strength(game, grid);
    if (from)
      labels[move] =
          draw_arrow(canvas, place, *from, at,
                     value == 0 ? colours::grey : heat_of(value).faded(0.35 + 0.65 * strength));
  }
  for (const auto& [move, at] : labels) {
    const double width = size * (grid.is_whole_numbers ? 0.24 : 0.37);
    canvas.fill({at.x - width / 2, at.y - size * 0.08, width, size * 0.16}, colours::white,
                size * 0.05);
    canvas.text(at, grid.label(move),
                {size * 0.115, colours::ink, true, TextStyle::Align::centre, width * 0.92});
  }
}

void draw_values(const Canvas& canvas, const Game& game, const State& state,
                 const BoardPlace& place, const ValueGrid& grid) {
  const Ground ground = place.look.ground;
  for (const auto& [move, value] : grid.by_move) {
    const MoveLook look = game.look_of(state, move);
    if (look.from) continue;
    Point at = place.at(look.at);
    double size = place.cell_size;
    if (ground == Ground::dots || ground == Ground::pits) size *= 0.6;
    // A pit's count stays in sight.
    if (ground == Ground::pits) at.y += place.cell_size * (look.at.y > 1 ? 0.43 : -0.43);
    const double strength = std::abs(value) / full_strength(game, grid);
    // On a colour, red and blue need a white ground to be told apart.
    if (ground == Ground::felt) {
      canvas.fill(place.cell_at(look.at).grown(-size * 0.04), colours::white.faded(0.93),
                  size * 0.1);
    } else if (ground != Ground::paper && ground != Ground::rack) {
      size *= 0.86;
      canvas.disc(at, size * 0.48, colours::grey);
      canvas.disc(at, size * 0.47, colours::white);
    }
    canvas.glow(at, size * (ground == Ground::paper ? 0.49 : 0.46), 0.6,
                heat_of(value).faded(strength));
    canvas.text(at, grid.label(move),
                {size * (grid.is_whole_numbers    ? 0.28
                         : size < place.cell_size ? 0.25
                                                  : 0.2),
                 strength > 0.8 ? colours::white : colours::ink, true, TextStyle::Align::centre,
                 size * (grid.estimated.contains(move) || size < place.cell_size ? 0.8 : 0.66)});
  }
  draw_arrows(canvas, game, state, place, grid);
}

}  // namespace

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
  const Look& look = game.look();
  // These have labels that are smaller than a cell.
  const bool needs_room = look.ground == Ground::points || look.ground == Ground::chequers ||
                          look.ground == Ground::dots || look.ground == Ground::pits;
  const double cell_size =
      std::clamp(340.0 / std::max(look.size.x, look.size.y), needs_room ? 92.0 : 64.0, 110.0);
  const double more = look.ground == Ground::hexagons || look.ground == Ground::pits ? 26 : 0;
  const double margin = 36 + more;
  const double width = std::max(look.size.x * cell_size + 2 * margin, 400.0);
  const BoardPlace place{look, {(width - look.size.x * cell_size) / 2, margin}, cell_size};
  const double bottom = margin + place.box().height + more;
  return {width, bottom + height_of_captions(grid), [=, &game](const Canvas& canvas) {
            draw_board(canvas, game, state, place);
            draw_coordinates(canvas, place);
            draw_captions(canvas, game, state, grid, width, bottom);
            if (grid) draw_values(canvas, game, state, place, *grid);
          }};
}

}  // namespace plybase
