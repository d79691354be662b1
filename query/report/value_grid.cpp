#include "query/report/value_grid.h"

#include <algorithm>

#include "base/request_clock.h"
#include "base/text.h"
#include "notation/names.h"

namespace plybase {
namespace {

// `reply_value(cell, next)` gives the worth of the position after a placement to its side to move.
template <class Value>
ValueGrid fill_grid(const GridView& view, std::string_view what, Value reply_value) {
  const auto& [rules, state, side] = view;
  ValueGrid grid{{}, side};
  for (const int cell : Cells(rules.placements(state.position))) {
    const double value = reply_value(cell, rules.place(state.position, cell));
    grid.by_cell[cell] = state.to_move == side ? 0.0 - value : value;
  }
  grid.caption =
      fmt::format("{} for the {} player ({})", what, seat_name(side), side_name(rules, side));
  return grid;
}

}  // namespace

std::string ValueGrid::label(int cell) const {
  const double value = by_cell.at(cell);
  return (has(estimated, cell) ? "~" : "") +
         (is_whole_numbers ? signed_integer(static_cast<int>(value)) : signed_decimal(value));
}

ValueGrid random_play_grid(Oracle& oracle, const GridView& view, Playouts playouts) {
  playouts = playouts.or_else(usual_playouts);
  std::vector<Position> replies;
  for (const int cell : Cells(view.rules.placements(view.state.position)))
    replies.push_back(view.rules.place(view.state.position, cell));
  const std::vector<RandomEstimate> values = oracle.random_play(replies, playouts);
  auto next = values.begin();
  Bits estimated = 0;
  double error = 0;
  ValueGrid grid = fill_grid(view, "Expected score in random play", [&](int cell, Position) {
    estimated |= next->is_exact() ? 0 : bit(cell);
    error = std::max(error, next->score_error);
    return next++->mean.score;
  });
  grid.estimated = estimated;
  if (estimated != 0) {
    grid.footnote =
        fmt::format("~ marks an estimate from {}, with a standard error of up to {:.2g}.",
                    counted(playouts.count, "playout"), error);
  }
  return grid;
}

ValueGrid minimax_grid(Oracle& oracle, const GridView& view) {
  const RequestClock::Running timed;
  ValueGrid grid = fill_grid(view, "Score in perfect play", [&](int, Position next) {
    return oracle.values(next, Detail::score).score;
  });
  grid.is_whole_numbers = true;
  return grid;
}

ValueGrid search_grid(const GridView& view, const SearchResult& result, int depth) {
  ValueGrid grid =
      fill_grid(view, fmt::format("Estimate at depth {}", depth), [&](int cell, Position) {
        return -plain_value(std::ranges::find(result.moves, cell, &SearchedMove::move)->value);
      });
  grid.is_whole_numbers = true;
  return grid;
}

}  // namespace plybase
