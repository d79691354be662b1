#include "query/report/value_grid.h"

#include <algorithm>

#include "base/request_clock.h"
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
  grid.caption = fmt::format("{} for the {} player ({})", what,
                             side == Side::first ? "first" : "second", side_name(rules, side));
  return grid;
}

}  // namespace

ValueGrid random_play_grid(Oracle& oracle, const GridView& view) {
  return fill_grid(view, "Expected score in random play",
                   [&](int, Position next) { return oracle.random_values(next).score; });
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
