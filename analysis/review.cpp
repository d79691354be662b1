#include "analysis/review.h"

#include <algorithm>

#include "lookup/answer.h"
#include "search/deepening.h"

namespace plybase {
namespace {

Judgement judge(Oracle& oracle, const State& before, Move move, Detail detail) {
  const RequestClock::Running timed;
  if (detail == Detail::score) {
    return {oracle.values(before.position, detail).score,
            -oracle.values(oracle.rules().play(before.position, move), detail).score,
            moves_keeping_score(oracle, before.position)};
  }
  const std::vector<RatedMove> moves = rate(oracle, before, {detail}).moves;
  return {moves.front().values.score,
          std::ranges::find(moves, move, &RatedMove::move)->values.score, best_moves(moves)};
}

Judgement estimate_move(const Rules& rules, Position before, Move move) {
  constexpr int depth = 6;
  const DeepestSearch deepest = search_deepest(rules, before, {.depth = depth});
  const SearchResult& found = deepest.result;
  return {found.value, std::ranges::find(found.moves, move, &SearchedMove::move)->value,
          found.best(), deepest.was_stopped ? deepest.depth : depth};
}

}  // namespace

std::vector<ReviewedMove> review(Oracle& oracle, const Located& game, ReviewScope scope,
                                 Progress& progress) {
  const Rules& rules = oracle.rules();
  std::vector<ReviewedMove> reviewed;
  State state = game.start;
  for (std::size_t made = 0; made < game.moves.size(); ++made) {
    if (game.moves.size() - made <= scope.last_moves)
      reviewed.push_back({static_cast<int>(made) + 1, state, game.moves[made]});
    state = rules.play(state, game.moves[made]);
  }
  // From the end, so that each search finds the move that was played in the table.
  bool has_run_out = false;
  for (std::size_t done = 0; done < reviewed.size(); ++done) {
    auto& [place, before, move, judgement, estimate] = reviewed[reviewed.size() - 1 - done];
    progress.update({"reviewing", done, reviewed.size(), "moves"});
    try {
      // Each move makes Othello about three times easier, so an earlier position would only waste
      // the time again. In the line games, any position may be a quick win.
      if (!has_run_out || !rules.wins_have_margins() || oracle.is_quick(before.position)) {
        judgement = judge(oracle, before, move, scope.detail);
        continue;
      }
    } catch (const OutOfTime&) {
      has_run_out = true;
    }
    estimate = estimate_move(rules, before.position, move);
  }
  return reviewed;
}

int score_given_away(const std::vector<ReviewedMove>& reviewed, Side side) {
  int total = 0;
  for (const ReviewedMove& move : reviewed)
    total += move.judgement && move.before.to_move == side ? move.judgement->regret() : 0;
  return total;
}

}  // namespace plybase
