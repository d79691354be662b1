#include "analysis/lookahead.h"

#include <algorithm>

namespace plybase {
namespace {

// Whether the side to move gets that score in `range` moves. A short end is quick to find or to
// rule out, even where the position's value is not.
bool ends_in(Oracle& oracle, const State& state, int score, Range range) {
  if (!oracle.may_end_within(state, score, range.most)) return false;
  const Values values = oracle.values(state, Detail::minimax);
  return values.score == score && (!values.has_distance || range.contains(values.distance));
}

// A lookahead above 0 is the distance of the position's win, or of one of its losing moves.
bool may_have_lookahead(Oracle& oracle, const State& state, Range wanted) {
  const Game& rules = oracle.rules();
  if (wanted.least == 0 || oracle.is_quick(state)) return true;
  if (wanted.least > 1 && ends_in(oracle, state, 1, {0, wanted.least - 1})) return false;
  return ends_in(oracle, state, 1, wanted) ||
         std::ranges::any_of(rules.moves(state), [&](Move move) {
           const State next = rules.play(state, move);
           return ends_in(oracle, next, -view_sign(state.to_move, next.to_move),
                          {wanted.least - 1, wanted.most - 1});
         });
}

}  // namespace

std::optional<int> lookahead_of(std::span<const Values> moves) {
  if (moves.empty() || !std::ranges::all_of(moves, &Values::has_score)) return std::nullopt;
  const int score = std::ranges::max(moves, {}, &Values::score).score;
  if (std::ranges::min(moves, {}, &Values::score).score == score) return 0;
  int quickest_win = INT32_MAX;
  int longest_loss = 0;
  for (const Values& move : moves) {
    if (move.score != 0 && !move.has_distance) return std::nullopt;
    if (move.score > 0) quickest_win = std::min(quickest_win, move.distance);
    // No search shows that a draw is worse than a win, until it has found the win.
    if (move.score < score)
      longest_loss = std::max(longest_loss, move.score < 0 ? move.distance : INT32_MAX);
  }
  return std::min(quickest_win, longest_loss);
}

std::optional<int> lookahead_of(const Game& rules, std::span<const RatedMove> moves) {
  if (rules.wins_have_margins()) return std::nullopt;
  std::vector<Values> values;
  for (const RatedMove& move : moves) values.push_back(move.values);
  return lookahead_of(values);
}

bool has_lookahead(Oracle& oracle, const State& state, Range wanted) {
  if (!may_have_lookahead(oracle, state, wanted)) return false;
  const auto lookahead = lookahead_of(oracle.rules(), rate_moves(oracle, state, Detail::minimax));
  return lookahead && wanted.contains(*lookahead);
}

}  // namespace plybase
