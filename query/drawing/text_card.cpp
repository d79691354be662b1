#include "query/drawing/text_card.h"

#include <algorithm>

#include "base/text.h"
#include "query/drawing/board_picture.h"
#include "query/report/wording.h"

namespace plybase {
namespace {

// In letters' sizes.
constexpr double letter_width = 0.602;
constexpr double line_pitch = 1.25;
constexpr double card_padding = 0.6;

}  // namespace

TextCard::TextCard(const Game& game, const State& state, std::size_t most_columns) {
  constexpr std::size_t most_lines = 24;
  const std::vector<std::string> lines = printable_lines(game.text_of(state));
  // Several lines are likely a drawing, which breaking would spoil.
  if (lines.size() > 1) most_columns = std::max<std::size_t>(most_columns, 60);
  for (const std::string& line : lines) {
    lines_.emplace_back();
    std::size_t columns = 0;
    for (const char byte : line) {
      const bool begins_letter = (byte & 0xC0) != 0x80;
      if (begins_letter && ++columns > most_columns) {
        lines_.emplace_back();
        columns = 1;
      }
      lines_.back() += byte;
      columns_ = std::max(columns_, columns);
    }
  }
  if (lines_.size() <= most_lines) return;
  lines_.resize(most_lines);
  lines_.back() = "…";
}

double TextCard::width(double size) const {
  return size * (letter_width * static_cast<double>(columns_) + 2 * card_padding);
}

double TextCard::height(double size) const {
  return size * (line_pitch * static_cast<double>(lines_.size()) + 2 * card_padding);
}

void TextCard::draw(const Canvas& canvas, const Box& box, double size) const {
  size = std::min({size, box.width / width(1), box.height / height(1)});
  canvas.fill(box, colours::white);
  canvas.outline(box, colours::grey, 0.7);
  const double text_width = width(size) - 2 * card_padding * size;
  Point at{box.centre().x - text_width / 2,
           box.centre().y - size * line_pitch * static_cast<double>(lines_.size() - 1) / 2};
  for (const std::string& line : lines_) {
    canvas.text(at, line,
                {size, colours::ink, false, TextStyle::Align::left, text_width * 1.02, true});
    at.y += size * line_pitch;
  }
}

Picture card_picture(const Game& game, const State& state, const std::optional<ValueGrid>& grid) {
  constexpr double size = 20;
  constexpr double margin = 28;
  constexpr std::size_t most_moves = 200;
  constexpr Box chip{0, 0, 108, 48};
  const TextCard card(game, state, 40);
  const double width = std::max(card.width(size) + 2 * margin, 4 * chip.width + 2 * margin);
  const std::size_t moves = grid ? std::min(grid->by_move.size(), most_moves) : 0;
  const auto per_row = static_cast<std::size_t>((width - 2 * margin) / chip.width);
  const std::size_t rows = (moves + per_row - 1) / per_row;
  const double chips_top = margin + card.height(size) + 14;
  const double bottom =
      chips_top - 14 + (rows == 0 ? 0 : 10 + chip.height * static_cast<double>(rows));
  std::optional<ValueGrid> shown = grid;
  if (grid && grid->by_move.size() > moves)
    shown->footnote += fmt::format(" Only the first {} moves are shown.", moves);
  return {width, bottom + height_of_captions(shown), [=, &game](const Canvas& canvas) {
            card.draw(canvas,
                      {(width - card.width(size)) / 2, margin, card.width(size), card.height(size)},
                      size);
            draw_captions(canvas, game, state, shown, width, bottom);
            if (moves == 0) return;
            auto entry = grid->by_move.begin();
            for (std::size_t index = 0; index < moves; ++index, ++entry) {
              const auto [move, value] = *entry;
              const std::size_t row = index / per_row;
              const auto in_row = static_cast<double>(std::min(per_row, moves - row * per_row));
              const Box box =
                  Box{(width - in_row * chip.width) / 2 +
                          chip.width * static_cast<double>(index % per_row),
                      chips_top + chip.height * static_cast<double>(row), chip.width, chip.height}
                      .grown(-3);
              const double strength = std::abs(value) / full_strength(game, *grid);
              canvas.fill(box, colours::pale.faded(0.35), 6);
              canvas.fill(box, (value > 0 ? colours::red : colours::blue).faded(strength), 6);
              TextStyle style{12, strength > 0.7 ? colours::white : colours::ink, false,
                              TextStyle::Align::centre, box.width - 8};
              canvas.text({box.centre().x, box.y + 12}, move_label(game, move), style);
              style.size = 15;
              style.is_bold = true;
              canvas.text({box.centre().x, box.y + 30}, grid->label(move), style);
            }
          }};
}

}  // namespace plybase
