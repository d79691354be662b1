#include "analysis/review.h"

#include <algorithm>

#include "lookup/answer.h"
#include "search/tuned_search.h"

namespace plybase {

std::vector<ReviewedMove> review(Oracle& oracle, const Located& game, Detail detail,
                                 Progress& progress) {
  const Rules& rules = oracle.rules();
  std::vector<ReviewedMove> reviewed;
  for (State state = game.start; const Move move : game.moves) {
    reviewed.push_back({state, move});
    state = rules.play(state, move);
  }
  // From the end, so that each search finds the move that was played in the table.
  TunedSearch search(rules, {});
  bool has_run_out = false;
  for (std::size_t done = 0; done < reviewed.size(); ++done) {
    auto& [before, move, judgement, estimate] = reviewed[reviewed.size() - 1 - done];
    progress.update({"reviewing", done, reviewed.size(), "moves"});
    try {
      // Each move makes Othello about three times easier, so an earlier position would only waste
      // the time again. In the line games, any position may be a quick win.
      if (!has_run_out || !rules.wins_have_margins() || oracle.is_quick(before.position)) {
        const std::vector<RatedMove> moves = rate(oracle, before, {detail}).moves;
        judgement = {moves.front().values.score,
                     std::ranges::find(moves, move, &RatedMove::move)->values.score,
                     best_moves(moves)};
        continue;
      }
    } catch (const OutOfTime&) {
      has_run_out = true;
    }
    const SearchResult found = search.search(before.position, review_depth);
    estimate = {found.value, std::ranges::find(found.moves, move, &SearchedMove::move)->value,
                found.best()};
  }
  return reviewed;
}

}  // namespace plybase
