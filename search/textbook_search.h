// Minimax and alpha-beta with nothing added, so that their node counts can be reproduced: moves in
// order, an unbounded window at the root, and a cut as soon as value >= beta.
#pragma once

#include <functional>

#include "base/request_clock.h"
#include "search/search_value.h"

namespace plybase {

// Told of each node, in the order of the search.
class SearchObserver {
 public:
  virtual ~SearchObserver() = default;

  // Not called for the root. The move stands for `alike` moves, itself among them.
  virtual void enter(Move move, int alike) = 0;
  // The value is for the node's side to move.
  virtual void leave(int value, Bound bound) = 0;
  virtual void pruned(Move move, int alike) = 0;
};

struct TextbookOptions {
  bool prune = false;
  // A pass uses none.
  int depth = max_depth;
  Weights weights;
  SearchObserver* observer = nullptr;
  // Of the moves that lead to the same position up to symmetry, only the first is made.
  bool merge = false;
  // Past so many, it throws Stopped.
  std::uint64_t most_nodes = UINT64_MAX;
  // If it is given, a position that comes again on its line is a leaf with this score.
  std::function<int(const State&)> score_of_repeated;
};

SearchResult textbook_search(const Game& rules, const State& root, const TextbookOptions& options);

}  // namespace plybase
