#include "lookup/answer.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace plybase {
namespace {

// By score, and then a winner takes the shortest game and anyone else the longest. Less is better.
std::pair<int, int> rank_of(const RatedMove& move) {
  const Values& values = move.values;
  const int length = values.is_endless ? INT32_MAX : values.distance;
  return {-values.score, values.score > 0 ? length : -length};
}

// Reads random-play values only to break a tie, since they cost the most to unpack or solve.
std::vector<RatedMove> first_moves(Oracle& oracle, const State& state) {
  std::vector<RatedMove> moves = rate_moves(oracle, state, Detail::minimax);
  if (moves.empty()) return moves;
  const auto best = rank_of(moves.front());
  std::erase_if(moves, [&](const RatedMove& move) { return rank_of(move) != best; });
  // Exact values that came along settle the tie, unless the file's rounding could order them
  // otherwise.
  const auto& first = moves.front().values.random;
  const auto& second = moves[moves.size() > 1 ? 1 : 0].values.random;
  if (moves.size() > 1 && !(first && second && first->score - second->score > 2e-3)) {
    for (RatedMove& move : moves)
      move.values = oracle.values_of_move(state, move.move, Detail::all);
    sort_best_first(moves);
  }
  return moves;
}

// The first `most` moves that are worth what the position is.
std::vector<Move> moves_worth(Oracle& oracle, const State& state, const Values& best,
                              std::size_t most) {
  std::vector<Move> found;
  for (const Move move : oracle.rules().moves(state)) {
    if (found.size() < most && oracle.is_worth(state, move, best)) found.push_back(move);
  }
  ensure(!found.empty(), "no move is worth what its position is");
  return found;
}

void add_estimates(Oracle& oracle, Answer& result, Playouts playouts) {
  std::vector<State> states = {result.state};
  for (const RatedMove& move : result.moves) states.push_back(move.next);
  const std::vector<RandomEstimate> estimates = oracle.estimates(states, playouts);
  result.estimate = estimates.front();
  for (auto next = estimates.begin(); RatedMove & move : result.moves)
    move.estimate = (++next)->before_move(view_sign(result.state.to_move, move.next.to_move));
}

}  // namespace

// Equal sums that were added in another order must tie, so their last digits do not count.
void sort_best_first(std::vector<RatedMove>& moves) {
  std::ranges::sort(moves, {}, [](const RatedMove& move) {
    double random = move.values.random ? move.values.random->score : 0;
    if (!move.values.has_score && move.estimate) random = move.estimate->mean.score;
    return std::tuple(rank_of(move), -std::llround(random * 1e9), move.move);
  });
}

std::vector<RatedMove> rate_moves(Oracle& oracle, const State& state, Detail detail) {
  const RequestClock::Running timed;
  const MoveList legal = oracle.rules().moves(state);
  std::vector<RatedMove> moves;
  moves.reserve(legal.size());
  for (const Move move : legal) {
    moves.push_back(
        {move, oracle.rules().play(state, move), oracle.values_of_move(state, move, detail)});
  }
  sort_best_first(moves);
  return moves;
}

std::vector<Move> best_moves(const std::vector<RatedMove>& best_first) {
  std::vector<Move> best;
  for (const RatedMove& move : best_first) {
    if (move.values.score == best_first.front().values.score) best.push_back(move.move);
  }
  return best;
}

Answer rate(Oracle& oracle, const State& state, AnswerScope scope) {
  const RequestClock::Running timed;
  if (scope.detail == Detail::all && !oracle.seeks_random_values(state))
    scope.detail = Detail::minimax;
  Answer result;
  result.state = state;
  result.status = oracle.rules().status(state);
  result.has_moves = scope.with_moves;
  // Where the score takes several searches, knowing the moves saves them. Otherwise the position
  // comes first, since it shows soonest whether the work is hopeless.
  const bool moves_lead =
      scope.with_moves && scope.detail != Detail::all && oracle.rules().wins_have_margins();
  if (moves_lead) result.moves = rate_moves(oracle, state, scope.detail);
  result.values = oracle.values(state, scope.detail).cut_to(scope.detail);
  if (scope.with_moves && !moves_lead) result.moves = rate_moves(oracle, state, scope.detail);
  if (scope.playouts.count != 0) add_estimates(oracle, result, scope.playouts);
  if (scope.detail == Detail::all) return result;
  for (RatedMove& move : result.moves) move.values = move.values.cut_to(scope.detail);
  sort_best_first(result.moves);
  return result;
}

void complete(Oracle& oracle, Answer& result) {
  if (!result.values.has_score) return;
  const RequestClock::Running timed;
  result.is_stored = oracle.is_stored(result.state);
  if (result.has_line && !result.moves.empty())
    finish_best_line(oracle, result, result.moves.front());
}

void finish_best_line(Oracle& oracle, Answer& result, const RatedMove& next) {
  const RequestClock::Running timed;
  const Game& rules = oracle.rules();
  const bool breaks_ties = result.values.random.has_value();
  Repetitions repetitions(rules);
  repetitions.add(result.state);
  result.best_line.push_back(next.move);
  Values best = next.values;
  // Only a sweep has begun the line, and in its games the sides alternate.
  Side mover = result.best_line.size() == 1 ? result.state.to_move : other(next.next.to_move);
  Pacer pacer;
  for (State at = next.next; rules.status(at) != Status::over; pacer.add()) {
    // Among cycles, only the distances lead a winner to the end.
    best = rules.has_cycles() ? oracle.values(at, Detail::minimax)
                              : best.after(result.best_line.back(), view_sign(mover, at.to_move));
    if (best.is_endless && repetitions.add(at)) break;
    result.best_line.push_back(breaks_ties ? first_moves(oracle, at).front().move
                                           : moves_worth(oracle, at, best, 1).front());
    mover = at.to_move;
    at = rules.play(at, result.best_line.back());
  }
}

Answer answer(Oracle& oracle, const State& state, AnswerScope scope) {
  const RequestClock::Running timed;
  try {
    Answer result = rate(oracle, state, scope);
    result.has_line = scope.with_line;
    complete(oracle, result);
    return result;
  } catch (OutOfTime& error) {
    if (scope.playouts.count != 0 && scope.detail != Detail::none)
      error.advise({"`values none` gives the playouts alone"});
    throw;
  }
}

std::vector<Move> moves_keeping_score(Oracle& oracle, const State& state, std::size_t most) {
  const RequestClock::Running timed;
  return moves_worth(oracle, state, oracle.values(state, Detail::score).cut_to(Detail::score),
                     most);
}

std::vector<Move> quickest_moves(Oracle& oracle, const State& state) {
  const RequestClock::Running timed;
  const Values best = oracle.values(state, Detail::minimax);
  return moves_worth(oracle, state, best.cut_to(best.score == 0 ? Detail::score : Detail::minimax),
                     SIZE_MAX);
}

}  // namespace plybase
