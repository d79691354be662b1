// Sorts a node's children by cost. Each one's place is the number of cheaper ones, which takes no
// branch that depends on a cost, where an insertion sort mispredicts about one for each child.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

#include "games/position.h"
#include "search/exact/lanes.h"

namespace plybase {

// Of up to `max_cells` children, whose costs are within 2^24 of 0. Equal ones keep their order.
template <class Child>
PLYBASE_INLINE void rank_sort(std::span<Child*> children) {
  constexpr int lanes = 8;
  using Numbers [[gnu::vector_size(lanes * sizeof(int))]] = int;
  const int size = static_cast<int>(children.size());
  std::array<int, max_cells> keys{};
  std::array<Child*, max_cells> unsorted;
  for (int i = 0; i < size; ++i) {
    unsorted[i] = children[i];
    keys[i] = children[i]->cost * max_cells + i;
  }
  for (int first = 0; first < size; first += lanes) {
    Numbers some;
    std::memcpy(&some, &keys[first], sizeof some);
    Numbers ranks{};
    for (int i = 0; i < size; ++i) ranks -= some > keys[i];
    for (int i = first; i < std::min(size, first + lanes); ++i)
      children[ranks[i - first]] = unsorted[i];
  }
}

}  // namespace plybase
