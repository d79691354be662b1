// A morris game's look, and its rules in words.
#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.h"
#include "games/morris.h"

namespace plybase {
namespace {

Look look_of_morris(const MorrisSpec& spec) {
  const bool has_links = spec.then == Movement::slide || spec.then == Movement::king;
  Look look{.ground = has_links    ? Ground::points
                      : spec.falls ? Ground::rack
                                   : Ground::paper,
            .shows_ages = spec.then == Movement::vanish};
  look.lay_out_grid(spec.width, spec.height, spec.blocked);
  const std::vector<Bits> steps = steps_of(spec);
  for (int from = 0; from < std::ssize(steps) && has_links; ++from) {
    for (const int to : Cells(steps[from] & low_bits(from)))
      look.strokes.push_back({look.cells[to].centre(), look.cells[from].centre()});
  }
  return look;
}

std::string movement_words(const MorrisSpec& spec, const Geometry& board) {
  if (spec.then == Movement::none) return "";
  std::string text =
      fmt::format(" Once a player has {} on the board, ", counted(spec.pieces, "piece"));
  if (spec.then == Movement::vanish)
    return text + "the oldest is taken off whenever another has been placed, before lines count.";
  text += spec.then == Movement::jump ? "a move takes one to any free cell"
          : spec.then == Movement::king
              ? "a move takes one to a free cell beside it, diagonally too"
              : "a move slides one to a free cell beside it in its row or column";
  std::vector<std::string> links;
  links.reserve(spec.links.size());
  for (const Bits link : spec.links) links.push_back(join(cell_names(board, link), "-"));
  return text + (links.empty() ? "" : ", or along " + join(links, ", ")) +
         ". A side that cannot move loses.";
}

std::string morris_words(const MorrisSpec& spec) {
  const Geometry board(spec.width, spec.height, Geometry::Symmetries::all);
  std::string text = placement_words(spec, board);
  if (!spec.start.empty())
    text += fmt::format(" Play begins from the board {}.", fmt::join(spec.start, ""));
  text += movement_words(spec, board);
  if (spec.run_length != 0 || !spec.further_lines.empty())
    text += goal_words("A player", spec, board, spec.shapes);
  for (const Side side : {Side::first, Side::second}) {
    const LineGameSpec own{.further_lines = spec.own_lines[number(side) - 1],
                           .is_misere = spec.is_misere};
    if (!own.further_lines.empty())
      text +=
          goal_words(side == Side::first ? "The first player" : "The second player", own, board);
  }
  if (spec.then != Movement::none) return text + " A game that never ends is a draw.";
  if (!spec.wins_full_board)
    return text + " If the board fills up without that, the game is a draw.";
  return text + fmt::format(" If the board fills up without that, the {} player wins.",
                            spec.wins_full_board == Side::first ? "first" : "second");
}

}  // namespace

GraphRules::Traits morris_traits(const MorrisSpec& spec) {
  const int cells = spec.width * spec.height;
  const bool only_places = spec.then == Movement::none || spec.then == Movement::vanish;
  const int open = cells - count(spec.blocked);
  const double free = open - 2 * spec.pieces;
  double steps = 0;
  for (const Bits from_one : steps_of(spec)) steps += count(from_one);
  return {.name = spec.name,
          .title = spec.title.empty() ? title_of(spec) : spec.title,
          .description = morris_words(spec),
          .look = look_of_morris(spec),
          .width = spec.width,
          .most_in_cell = spec.then == Movement::vanish ? 2 * spec.pieces : 2,
          .actions = only_places ? cells : cells + cells * cells,
          .last_stage = spec.then == Movement::none ? open : 2 * spec.pieces,
          .has_cycles = spec.then != Movement::none,
          .moves_per_class = spec.then == Movement::none ? open / 3.0
                             : only_places               ? free
                                           : spec.pieces * steps / open * free / (open - 1),
          .definition = spec.definition};
}

}  // namespace plybase
