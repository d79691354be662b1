// The order in which a thread takes the moves of a line game.
#pragma once

#include <utility>

#include "search/exact/needs.h"
#include "search/exact/prover.h"

namespace plybase {

// ABDADA (see BusyMarks) for a node whose moves are a set of cells, which may shrink as they are
// searched.
class SharedMoves {
 public:
  // `marks` is null if the node is not shared.
  SharedMoves(BusyMarks* marks, std::uint64_t hash) : marks_(marks), hash_(hash) {}

  // The heaviest of the `open` cells, but after the first move not one that another thread is in,
  // while there are others.
  PLYBASE_INLINE int pick(Bits open, const CellWeights& weights) {
    const bool may_defer = marks_ != nullptr && std::exchange(has_begun_, true);
    while (may_defer && (open & ~deferred_) != 0) {
      const int cell = weights.heaviest(open & ~deferred_);
      if (!marks_->has(hash_of(cell))) return cell;
      deferred_ |= bit(cell);
    }
    return weights.heaviest(open);
  }

  BusyMarks::Mark mark(int cell) const { return {marks_, hash_of(cell)}; }

 private:
  std::uint64_t hash_of(int cell) const {
    return (hash_ + 2 * std::uint64_t(cell)) * 0x9E3779B97F4A7C15U;
  }

  BusyMarks* marks_;
  std::uint64_t hash_;
  bool has_begun_ = false;
  Bits deferred_ = 0;
};

}  // namespace plybase
