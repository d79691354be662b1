#include "lookup/oracle.h"

#include "base/request_clock.h"

namespace plybase {

Values Oracle::values_of_move(const State& state, Move move, Detail detail) {
  const State next = rules().play(state, move);
  return values(next, detail).before(move, view_sign(state.to_move, next.to_move));
}

bool Oracle::is_worth(const State& state, Move move, const Values& best) {
  const Detail detail = best.has_distance || best.is_endless ? Detail::minimax : Detail::score;
  return values_of_move(state, move, detail).cut_to(detail) == best.cut_to(detail);
}

std::vector<RandomEstimate> Oracle::estimates(std::span<const State> states, Playouts playouts) {
  const RequestClock::Running timed;
  return run_playouts(rules(), states, playouts, effort_.resources.threads);
}

std::vector<RandomEstimate> Oracle::random_play(std::span<const State> states, Playouts playouts) {
  const RequestClock::Running timed;
  std::vector<std::optional<RandomPlay>> exact;
  std::vector<State> others;
  for (const State& state : states) {
    exact.push_back(effort_.values == Detail::none ? std::nullopt : exact_random_play(state));
    if (!exact.back()) others.push_back(state);
  }
  const std::vector<RandomEstimate> estimated =
      others.empty() ? std::vector<RandomEstimate>() : estimates(others, playouts);
  std::vector<RandomEstimate> all;
  all.reserve(states.size());
  for (auto next = estimated.begin(); const std::optional<RandomPlay>& known : exact)
    all.push_back(known ? RandomEstimate{0, *known, 0} : *next++);
  return all;
}

}  // namespace plybase
