#include "search/textbook_search.h"

#include <algorithm>

namespace plybase {
namespace {

class Textbook {
 public:
  Textbook(const Rules& rules, const TextbookOptions& options) : rules_(rules), options_(options) {}

  SearchResult run(Position root) {
    result_.value = negamax(root, options_.depth, -infinite, infinite, true).value;
    return result_;
  }

 private:
  struct Found {
    int value;
    Bound bound;
  };

  Found negamax(Position position, int depth, int alpha, int beta, bool is_root) {
    ++result_.nodes;
    pacer_.add(rules_.work_per_move());
    if (result_.nodes > options_.most_nodes) throw Stopped();
    const MoveList moves = rules_.moves(position);
    Found found{0, Bound::exact};
    if (moves.empty() || depth == 0) {
      ++result_.leaves;
      found.value = moves.empty() ? value_of_result(rules_.final_score(position))
                                  : rules_.estimate(position, options_.weights);
    } else {
      found = best_of(position, moves, depth, alpha, beta, is_root);
    }
    if (options_.observer != nullptr) options_.observer->leave(found.value, found.bound);
    return found;
  }

  // 0 unless it is the first of them.
  int moves_like(Position position, const MoveList& moves, Move move) const {
    const Position child = rules_.class_of(rules_.play(position, move));
    const auto is_alike = [&](Move one) {
      return rules_.class_of(rules_.play(position, one)) == child;
    };
    return *std::ranges::find_if(moves, is_alike) == move
               ? static_cast<int>(std::ranges::count_if(moves, is_alike))
               : 0;
  }

  // A value outside the window is still exact if nothing that it rests on was cut.
  Found best_of(Position position, const MoveList& moves, int depth, int alpha, int beta,
                bool is_root) {
    int best = -infinite;
    bool may_be_higher = false;
    bool is_reached = false;
    for (const Move move : moves) {
      const int alike = options_.merge ? moves_like(position, moves, move) : 1;
      if (alike == 0) continue;
      if (options_.prune && best >= beta) {
        may_be_higher = true;
        if (options_.observer != nullptr) options_.observer->pruned(move, alike);
        continue;
      }
      if (options_.observer != nullptr) options_.observer->enter(move, alike);
      const Found child =
          negamax(rules_.play(position, move), move == pass_move ? depth : depth - 1, -beta,
                  -std::max(alpha, best), false);
      const SearchedMove searched{move, -child.value, opposite(child.bound)};
      if (is_root) result_.moves.push_back(searched);
      if (searched.value > best) is_reached = false;
      best = std::max(best, searched.value);
      is_reached = is_reached || (searched.value == best && searched.bound != Bound::upper);
      may_be_higher = may_be_higher || searched.bound == Bound::lower;
    }
    if (may_be_higher) return {best, Bound::lower};
    return {best, is_reached ? Bound::exact : Bound::upper};
  }

  const Rules& rules_;
  const TextbookOptions& options_;
  SearchResult result_;
  Pacer pacer_;
};

}  // namespace

SearchResult textbook_search(const Rules& rules, Position position,
                             const TextbookOptions& options) {
  return Textbook(rules, options).run(position);
}

}  // namespace plybase
