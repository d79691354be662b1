#include "query/report/value_grid.h"

#include <algorithm>

#include "base/request_clock.h"
#include "base/text.h"
#include "notation/names.h"

namespace plybase {
namespace {

std::vector<Move> moves_to_show(const GridView& view) {
  const MoveList legal = view.rules.moves(view.state);
  return legal.contains(pass_move) ? std::vector<Move>() : std::vector(legal.begin(), legal.end());
}

// `reply_value(move, next)` gives the worth of the position after a move to its side to move.
template <class Value>
ValueGrid fill_grid(const GridView& view, std::string_view what, Value reply_value) {
  const auto& [rules, state, side] = view;
  ValueGrid grid{{}, side};
  for (const Move move : moves_to_show(view)) {
    const State next = rules.play(state, move);
    const double value = reply_value(move, next);
    grid.by_move[move] = next.to_move == side ? value : 0.0 - value;
  }
  grid.caption =
      fmt::format("{} for the {} player ({})", what, seat_name(side), side_name(rules, side));
  return grid;
}

}  // namespace

std::string ValueGrid::label(Move move) const {
  const double value = by_move.at(move);
  return (estimated.contains(move) ? "~" : "") +
         (is_whole_numbers ? signed_integer(static_cast<int>(value)) : signed_decimal(value));
}

ValueGrid random_play_grid(Oracle& oracle, const GridView& view, Playouts playouts) {
  playouts = playouts.or_else(usual_playouts(view.rules));
  std::vector<State> replies;
  for (const Move move : moves_to_show(view)) replies.push_back(view.rules.play(view.state, move));
  const std::vector<RandomEstimate> values = oracle.random_play(replies, playouts);
  auto next = values.begin();
  std::set<Move> estimated;
  double error = 0;
  ValueGrid grid = fill_grid(view, "Expected score in random play", [&](Move move, const State&) {
    if (!next->is_exact()) estimated.insert(move);
    error = std::max(error, next->score_error);
    return next++->mean.score;
  });
  grid.estimated = estimated;
  if (!estimated.empty()) {
    grid.footnote =
        fmt::format("~ marks an estimate from {}, with a standard error of up to {:.2g}.",
                    counted(playouts.count, "playout"), error);
  }
  return grid;
}

ValueGrid minimax_grid(Oracle& oracle, const GridView& view) {
  const RequestClock::Running timed;
  ValueGrid grid = fill_grid(view, "Score in perfect play", [&](Move, const State& next) {
    return oracle.values(next, Detail::score).score;
  });
  grid.is_whole_numbers = true;
  return grid;
}

ValueGrid search_grid(const GridView& view, const SearchResult& result, int depth) {
  ValueGrid grid = fill_grid(
      view, fmt::format("Estimate at depth {}", depth), [&](Move move, const State& next) {
        return view_sign(view.state.to_move, next.to_move) *
               plain_value(std::ranges::find(result.moves, move, &SearchedMove::move)->value);
      });
  grid.is_whole_numbers = true;
  return grid;
}

}  // namespace plybase
