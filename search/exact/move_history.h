// The history heuristic: a move that has lately settled nodes where others failed is likely to do
// so again in their neighbours.
#pragma once

#include <algorithm>
#include <array>

#include "search/exact/lanes.h"

namespace plybase {

class MoveHistory {
 public:
  static constexpr int most = 1024;
  static constexpr int cells = 128;

  // From -most to most. Any number that alternates with the sides may stand for `side`.
  PLYBASE_INLINE int merit(int side, int cell) const { return merits_[side & 1][cell]; }

  // Each goes `step` parts in `most` of the way to its extreme, so what is old fades.
  PLYBASE_INLINE void prefer(int side, int settled, int failed, int step) {
    auto& merits = merits_[side & 1];
    merits[settled] += (most - merits[settled]) * step / most;
    merits[failed] -= (most + merits[failed]) * step / most;
  }

 private:
  std::array<std::array<int, cells>, 2> merits_{};
};

}  // namespace plybase
