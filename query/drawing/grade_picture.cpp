#include "query/drawing/pictures.h"

#include <algorithm>

#include "base/text.h"
#include "notation/names.h"
#include "query/drawing/board_picture.h"
#include "query/drawing/text_card.h"
#include "query/report/wording.h"

namespace plybase {
namespace {

using Align = TextStyle::Align;

constexpr double page_width = 760;
constexpr double page_margin = 24;
constexpr std::size_t boards_shown = 5;
constexpr double board_size = 112;
constexpr Box chart{64, 118, page_width - 64 - page_margin, 170};
constexpr double boards_top = chart.y + chart.height + 96;

void draw_chart(const Canvas& canvas, const Grade& grade, const Game& game) {
  double highest = 0;
  for (const auto& [pieces, totals] : grade.by_pieces) {
    highest = std::max(highest, totals.blunders.mean());
  }
  // Four steps of a round number of percent.
  double top = 1;
  for (const double lower : {0.8, 0.6, 0.4, 0.2, 0.08, 0.04}) top = highest <= lower ? lower : top;
  const double bottom = chart.y + chart.height;
  canvas.text({page_margin, chart.y - 28}, "Blunder rate by stage",
              {14, colours::ink, true, Align::left});
  for (int step = 0; step <= 4; ++step) {
    const double y = bottom - chart.height * step / 4;
    canvas.line({chart.x, y}, {chart.x + chart.width, y}, step == 0 ? colours::grey : colours::pale,
                0.7);
    canvas.text({chart.x - 8, y}, fmt::format("{:.0f}%", top * 25 * step),
                {11, colours::grey, false, Align::right});
  }
  const double slot =
      chart.width / static_cast<double>(std::max<std::size_t>(grade.by_pieces.size(), 1));
  double x = chart.x - slot / 2;
  // Labels for a long game would run into each other.
  const std::size_t label_step = 1 + grade.by_pieces.size() / (max_cells + 1) * 4;
  std::size_t index = 0;
  for (const auto& [pieces, totals] : grade.by_pieces) {
    x += slot;
    const double height = chart.height * totals.blunders.mean() / top;
    const std::string figure =
        totals.blunders.count() == 0 ? "none" : percent(totals.blunders.mean());
    canvas.fill({x - slot * 0.3, bottom - height, slot * 0.6, height}, colours::red.faded(0.85));
    if (index++ % label_step != 0) continue;
    canvas.text({x, bottom + 13}, std::to_string(pieces), {11, colours::grey});
    if (label_step > 1) continue;
    const double label_width = std::min(slot - 2, 40.0);
    canvas.fill({x - label_width / 2, bottom - height - 15, label_width, 13}, colours::white);
    canvas.text({x, bottom - height - 9}, figure,
                {10.5, totals.blunders.count() == 0 ? colours::grey : colours::ink, false,
                 Align::centre, label_width});
  }
  canvas.text({chart.centre().x, bottom + 32},
              fmt::format("{} (none: no critical position)", game.stage_words()),
              {11, colours::grey});
}

void draw_marked_board(const Canvas& canvas, const Game& game, const Mistake& mistake,
                       double centre) {
  const auto [width, height] = game.look().size;
  const double cell_size = board_size / std::max(width, height);
  const BoardPlace place{
      game.look(),
      {centre - width * cell_size / 2, boards_top + (board_size - height * cell_size) / 2},
      cell_size};
  draw_board(canvas, game, mistake.state, place, mistake.state, mistake.best);
  if (mistake.is_mostly_illegal()) return;
  const auto [at, from] = game.look_of(mistake.state, mistake.played.move);
  if (from) return void(draw_arrow(canvas, place, *from, at, colours::red));
  if (game.look().ground == Ground::pits)
    return canvas.ring(place.at(at), cell_size * 0.42, colours::red, cell_size * 0.12);
  canvas.disc(place.at(at), cell_size * 0.24, colours::white);
  canvas.disc(place.at(at), cell_size * 0.19, colours::red);
}

void draw_mistake(const Canvas& canvas, const Game& rules, const Mistake& mistake, double centre) {
  std::string better = "could have " + signed_integer(mistake.score);
  if (rules.look().cells.empty()) {
    TextCard(rules, mistake.state, 16)
        .draw(canvas, {centre - board_size / 2, boards_top, board_size, board_size}, 16);
    better += " by " + move_label(rules, mistake.best.front());
  } else {
    draw_marked_board(canvas, rules, mistake, centre);
  }
  const TextStyle style{11.5, colours::ink, false, Align::centre, board_size + 20};
  canvas.text(
      {centre, boards_top + board_size + 17},
      fmt::format("{} plays {}: {}", side_name(rules, mistake.state.to_move),
                  mistake.is_mostly_illegal() ? "illegally" : move_word(rules, mistake.played.move),
                  signed_integer(mistake.played_score)),
      style);
  canvas.text({centre, boards_top + board_size + 34}, better, style);
}

}  // namespace

Picture grade_picture(const GradeReport& report) {
  const Grade& grade = report.grade;
  const double height = grade.worst.empty() ? boards_top - 44 : boards_top + board_size + 56;
  return {page_width, height, [&report, &grade](const Canvas& canvas) {
            canvas.text({page_margin, 28},
                        fmt::format("{} at {}", report.agent, report.rules.name()),
                        {18, colours::ink, true, Align::left, page_width - 2 * page_margin});
            canvas.text({page_margin, 54}, grade_verdict(grade),
                        {13, colours::grey, false, Align::left, page_width - 2 * page_margin});
            const bool has_cells = !report.rules.look().cells.empty();
            draw_chart(canvas, grade, report.rules);
            if (grade.worst.empty()) return;
            canvas.text({page_margin, boards_top - 26}, "Worst positions",
                        {14, colours::ink, true, Align::left});
            canvas.text({page_width - page_margin, boards_top - 26},
                        has_cells ? "red: the move played; yellow: the right ones" : "",
                        {11.5, colours::grey, false, Align::right});
            const double slot = (page_width - 2 * page_margin) / boards_shown;
            for (std::size_t i = 0; i < std::min(boards_shown, grade.worst.size()); ++i) {
              draw_mistake(canvas, report.rules, grade.worst[i],
                           page_margin + slot * (static_cast<double>(i) + 0.5));
            }
          }};
}

}  // namespace plybase
