#include "analysis/grading/worst_moves.h"

#include <algorithm>

#include "notation/names.h"

namespace plybase {

std::vector<Decision> WithWorstMoves::decide_all(std::span<const Turn> turns) {
  std::vector<Decision> decisions;
  try {
    decisions = agent_.decide_all(turns);
  } catch (OutOfTime& error) {
    // Only a built-in player solves, and it gets one position at a time.
    error.prefix("the player itself has no move in position " +
                 state_text(oracle_.rules().geometry(), turns.front().state));
    throw;
  }
  for (auto turn = turns.begin(); Decision & decision : decisions) {
    const State& state = turn++->state;
    decision.counted_illegal = std::exchange(decision.illegal, 0);
    const double rest = std::exchange(decision.resigns, false) ? 1 : decision.counted_illegal;
    if (rest == 0) continue;
    const std::vector<Move> worst = worst_moves(state);
    for (const Move move : worst) {
      auto choice = std::ranges::find(decision.choices, move, &Choice::move);
      if (choice == decision.choices.end()) choice = decision.choices.insert(choice, {move, 0});
      choice->probability += rest / static_cast<double>(worst.size());
    }
  }
  return decisions;
}

// Where the position is not solved, any move may be.
std::vector<Move> WithWorstMoves::worst_moves(const State& state) {
  try {
    std::vector<RatedMove> moves = rate_moves(oracle_, state, Detail::score);
    std::ranges::reverse(moves);
    std::vector<Move> worst = best_moves(moves);
    std::ranges::sort(worst);
    return worst;
  } catch (OutOfTime& error) {
    if (on_unsolved_ == OnUnsolved::error) {
      error.prefix("position " + state_text(oracle_.rules().geometry(), state));
      error.advise(skipping_unsolved);
      throw;
    }
  }
  const MoveList legal = oracle_.rules().moves(state.position);
  return {legal.begin(), legal.end()};
}

}  // namespace plybase
