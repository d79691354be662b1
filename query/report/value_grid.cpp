#include "query/report/value_grid.h"

#include <algorithm>

#include "games/notation/names.h"

namespace plybase {
namespace {

// `reply_value(cell, next)` gives the worth of the position after a placement to its side to move.
template <class Value>
ValueGrid fill_grid(const Rules& rules, const State& state, std::string_view what,
                    Value reply_value) {
  ValueGrid grid;
  for (const int cell : Cells(rules.placements(state.position))) {
    const double value = reply_value(cell, rules.place(state.position, cell));
    grid.by_cell[cell] = state.to_move == Side::first ? 0.0 - value : value;
  }
  grid.caption = fmt::format("{} for the first player ({})", what, side_name(rules, Side::first));
  return grid;
}

}  // namespace

ValueGrid random_play_grid(Oracle& oracle, const State& state) {
  return fill_grid(oracle.rules(), state, "Expected score in random play",
                   [&](int, Position next) { return oracle.random_values(next).score; });
}

ValueGrid minimax_grid(Oracle& oracle, const State& state) {
  const Oracle::Allowance allowance(oracle);
  ValueGrid grid =
      fill_grid(oracle.rules(), state, "Score in perfect play",
                [&](int, Position next) { return oracle.values(next, Detail::score).score; });
  grid.is_whole_numbers = true;
  return grid;
}

ValueGrid search_grid(const Rules& rules, const State& state, const SearchResult& result,
                      int depth) {
  return fill_grid(
      rules, state, fmt::format("Estimate at depth {}", depth), [&](int cell, Position) {
        return -plain_value(std::ranges::find(result.moves, cell, &SearchedMove::move)->value);
      });
}

}  // namespace plybase
