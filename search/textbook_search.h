// Minimax and alpha-beta with nothing added, so that their node counts can be reproduced: cells in
// order, an unbounded window at the root, and a cut as soon as value >= beta.
#pragma once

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
  // In placements; a pass uses none.
  int depth = max_cells;
  Weights weights;
  SearchObserver* observer = nullptr;
  // Of the moves that lead to the same position up to symmetry, only the first is made.
  bool merge = false;
  // Past so many, it throws Stopped.
  std::uint64_t most_nodes = UINT64_MAX;
};

SearchResult textbook_search(const Rules& rules, Position position, const TextbookOptions& options);

}  // namespace plybase
