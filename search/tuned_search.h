// Alpha-beta with move ordering, null windows and a transposition table. At any depth it gives
// exactly the values of minimax, for every move.
#pragma once

#include "base/large_array.h"
#include "base/memory_budget.h"
#include "base/request_clock.h"
#include "games/values.h"
#include "search/search_value.h"

namespace plybase {

class TunedSearch {
 public:
  TunedSearch(const Rules& rules, Weights weights, std::uint64_t memory = UINT64_MAX)
      : rules_(rules), weights_(weights), memory_(memory) {}

  // The table lasts from call to call, so a shallow search helps a deeper one.
  SearchResult search(Position root, int depth);
  // Score and distance, by a search to the end.
  Values solve(Position position);
  // Of all calls so far.
  std::uint64_t nodes() const { return nodes_; }

 private:
  // Every move fills a cell, so the depth left follows from the number of pieces at which the
  // search stops: its goal. Bounds hold only for the goal that they were found with, so an
  // entry that is all zero says nothing.
  struct Entry {
    Position position;
    int lower = -infinite;
    int upper = infinite;
    int goal = 0;
    // Counted from 1, or 0 for none.
    int best_cell = 0;
  };
  // Has no initialisers, so that an array of them costs nothing to make.
  struct Child {
    Bits mover;
    Bits opponent;
    Bits placements;
    int cell;
    int order;
  };

  void aim(Position root, int depth, bool prefer_short_games);
  // Of a win or a loss that was found with `prefer_short_games`.
  static Values values_of(Position position, int value);
  void count_node();
  int finished_value(Position position) const;
  int value_of(Position position, int alpha, int beta);
  int shallow(Position position, int depth, int alpha, int beta);
  int deep(Position position, Bits placements, int depth, int alpha, int beta);
  int order_children(Position position, Bits placements, int first_cell, Child* children) const;
  Entry& slot_for(Position position, int goal);

  const Rules& rules_;
  Weights weights_;
  std::uint64_t memory_;
  LargeArray<Entry> table_;
  int goal_pieces_ = 0;
  bool prefer_short_games_ = false;
  std::uint64_t nodes_ = 0;
  const std::uint64_t work_per_node_ = rules_.work_per_move();
  Pacer pacer_;
  MemoryClaim claim_{MemoryUse::table, [this] { table_.release(); }};
};

}  // namespace plybase
