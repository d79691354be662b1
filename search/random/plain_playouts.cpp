#include "search/random/plain_playouts.h"

namespace plybase {

PlayoutTally PlainPlayouts::play(const State& root, int games, std::mt19937_64& random) {
  PlayoutTally tally;
  for (int game = 0; game < games; ++game) tally.add(play_once(root, random));
  return tally;
}

int PlainPlayouts::play_once(const State& root, std::mt19937_64& random) {
  State state = root;
  for (std::uint64_t made = 0;; ++made) {
    pacer_.add(game_.work_per_move());
    const MoveList moves = game_.moves(state);
    if (moves.empty()) return game_.final_score_for(root.to_move, state);
    const bool is_long = made >= 256 && std::has_single_bit(made) && game_.has_cycles();
    if (is_long && !can_end(state)) return 0;
    state = game_.play(state, moves[static_cast<int>(random() % moves.size())]);
  }
}

bool PlainPlayouts::can_end(const State& from) {
  std::unordered_set<State, PositionHash> seen = {from};
  for (std::vector<State> open = {from}; !open.empty(); pacer_.add()) {
    const State state = open.back();
    open.pop_back();
    if (trapped_.contains(state)) continue;
    const MoveList moves = game_.moves(state);
    if (moves.empty()) return true;
    for (const Move move : moves) {
      if (const State next = game_.play(state, move); seen.insert(next).second)
        open.push_back(next);
    }
  }
  trapped_.merge(seen);
  return false;
}

}  // namespace plybase
