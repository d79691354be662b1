#include "search/textbook_search.h"

#include <algorithm>

namespace plybase {
namespace {

class Textbook {
 public:
  Textbook(const Game& rules, const TextbookOptions& options) : rules_(rules), options_(options) {}

  SearchResult run(const State& root) {
    result_.value = negamax(root, options_.depth, -infinite, infinite, true).value;
    return result_;
  }

 private:
  struct Found {
    int value;
    Bound bound;
  };

  Found negamax(const State& state, int depth, int alpha, int beta, bool is_root) {
    ++result_.nodes;
    pacer_.add(rules_.work_per_move());
    if (result_.nodes > options_.most_nodes) throw Stopped();
    const MoveList moves = rules_.moves(state);
    Found found{0, Bound::exact};
    if (options_.score_of_repeated && std::ranges::count(line_, state) != 0) {
      ++result_.leaves;
      found.value = value_of_result(options_.score_of_repeated(state));
    } else if (moves.empty() || depth == 0) {
      ++result_.leaves;
      result_.is_cut_off = result_.is_cut_off || !moves.empty();
      found.value = moves.empty() ? value_of_result(rules_.final_score(state))
                                  : rules_.estimate(state, options_.weights);
    } else {
      if (options_.score_of_repeated) line_.push_back(state);
      found = best_of(state, moves, depth, alpha, beta, is_root);
      if (options_.score_of_repeated) line_.pop_back();
    }
    if (options_.observer != nullptr) options_.observer->leave(found.value, found.bound);
    return found;
  }

  // 0 unless it is the first of them.
  int moves_like(const State& state, const MoveList& moves, Move move) const {
    const auto outcome_of = [&](Move one) {
      const State next = rules_.play(state, one);
      return std::pair(rules_.class_of(next), next.to_move);
    };
    const auto is_alike = [&, outcome = outcome_of(move)](Move one) {
      return outcome_of(one) == outcome;
    };
    return *std::ranges::find_if(moves, is_alike) == move
               ? static_cast<int>(std::ranges::count_if(moves, is_alike))
               : 0;
  }

  // A value outside the window is still exact if nothing that it rests on was cut.
  Found best_of(const State& state, const MoveList& moves, int depth, int alpha, int beta,
                bool is_root) {
    int best = -infinite;
    bool may_be_higher = false;
    bool is_reached = false;
    for (const Move move : moves) {
      const int alike = options_.merge ? moves_like(state, moves, move) : 1;
      if (alike == 0) continue;
      if (options_.prune && best >= beta) {
        may_be_higher = true;
        if (options_.observer != nullptr) options_.observer->pruned(move, alike);
        continue;
      }
      if (options_.observer != nullptr) options_.observer->enter(move, alike);
      const State next = rules_.play(state, move);
      const int left = move == pass_move ? depth : depth - 1;
      const int floor = std::max(alpha, best);
      const bool moves_again = next.to_move == state.to_move;
      const Found child = moves_again ? negamax(next, left, floor, beta, false)
                                      : negamax(next, left, -beta, -floor, false);
      const SearchedMove searched = moves_again
                                        ? SearchedMove{move, child.value, child.bound}
                                        : SearchedMove{move, -child.value, opposite(child.bound)};
      if (is_root) result_.moves.push_back(searched);
      if (searched.value > best) is_reached = false;
      best = std::max(best, searched.value);
      is_reached = is_reached || (searched.value == best && searched.bound != Bound::upper);
      may_be_higher = may_be_higher || searched.bound == Bound::lower;
    }
    if (may_be_higher) return {best, Bound::lower};
    return {best, is_reached ? Bound::exact : Bound::upper};
  }

  const Game& rules_;
  const TextbookOptions& options_;
  SearchResult result_;
  std::vector<State> line_;
  Pacer pacer_;
};

}  // namespace

SearchResult textbook_search(const Game& rules, const State& root, const TextbookOptions& options) {
  return Textbook(rules, options).run(root);
}

}  // namespace plybase
