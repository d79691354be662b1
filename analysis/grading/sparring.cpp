#include "analysis/grading/sparring.h"

#include <algorithm>

#include "lookup/answer.h"

namespace plybase {
namespace {

// A search for an end within so many moves takes about a millisecond on a board that can be solved,
// and on a larger one the shorter search does.
constexpr int long_glance = 10;
constexpr int short_glance = 4;

int rank_of(Oracle& oracle, const State& state, Move move, bool is_quick) {
  if (is_quick) {
    const Values values = oracle.values_of_move(state, move, Detail::minimax);
    if (values.is_endless) return INT32_MIN;
    return values.score > 0 ? values.distance : -values.distance;
  }
  const Game& rules = oracle.rules();
  const State next = rules.play(state, move);
  const int view = view_sign(state.to_move, next.to_move);
  const int glance = rules.actions() * rules.last_stage() <= 36 * 36 ? long_glance : short_glance;
  for (int moves = 0; moves <= glance; moves += 2) {
    if (oracle.may_end_within(next, view, moves)) return moves - glance - 1;
    if (oracle.may_end_within(next, -view, moves + 1)) return glance + 1 - moves;
  }
  return 0;
}

}  // namespace

std::vector<SteeredMove> steer(Oracle& oracle, const State& state, std::span<const Move> moves) {
  const RequestClock::Running timed;
  const bool is_quick = oracle.is_quick(state);
  std::vector<SteeredMove> steered;
  for (const Move move : moves)
    steered.push_back({move, moves.size() == 1 ? 0 : rank_of(oracle, state, move, is_quick)});
  std::ranges::stable_sort(steered, {}, &SteeredMove::rank);
  return steered;
}

std::vector<Move> sound_moves(Oracle& oracle, const State& state, int score) {
  const Game& rules = oracle.rules();
  if (score == -rules.max_score()) {
    const MoveList all = rules.moves(state);
    return {all.begin(), all.end()};
  }
  // Among cycles, only the distances lead a winner to the end.
  const bool hurries = score == rules.max_score() || (score > 0 && rules.has_cycles());
  return hurries ? quickest_moves(oracle, state) : moves_keeping_score(oracle, state);
}

Decision sparring_move(Oracle& oracle, const State& state, bool is_solved) {
  // The other sound moves keep it from playing the same few games.
  constexpr double share_of_best = 0.8;
  const bool is_exact = is_solved || oracle.is_quick(state);
  const MoveList legal = oracle.rules().moves(state);
  const std::vector<Move> moves =
      is_exact ? sound_moves(oracle, state, oracle.values(state, Detail::score).score)
               : std::vector<Move>(legal.begin(), legal.end());
  const std::vector<SteeredMove> steered = steer(oracle, state, moves);
  const int best = steered.front().rank;
  const auto equals = static_cast<double>(std::ranges::count(steered, best, &SteeredMove::rank));
  const double share = is_exact ? share_of_best : 1;
  Decision decision;
  for (const auto& [move, rank] : steered) {
    decision.choices.push_back({move, (rank == best ? share / equals : 0) +
                                          (1 - share) / static_cast<double>(moves.size())});
  }
  return decision;
}

}  // namespace plybase
