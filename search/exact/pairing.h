// Pairing strategies (Hales and Jewett). If each need holds a pair of cells, and no two pairs share
// a cell, Breaker wins by answering a move in a pair with its partner.
#pragma once

#include "search/exact/needs.h"

namespace plybase {

// Needs that have two cells in common, as those along one row do, are to share a pair. Each such
// group is then matched with two of its cells by augmenting paths. It may miss a pairing.
class Pairing {
 public:
  // The paired cells, or none. The needs lie within `cells`.
  PLYBASE_INLINE static Bits find(Needs needs, Bits cells) {
    Pairing pairing;
    const int most_groups = count(cells) / 2;
    int groups = 0;
    for (const Bits need : needs) {
      int group = groups - 1;
      while (group >= 0 && !has_several(pairing.groups_[group] & need)) --group;
      if (group >= 0) {
        pairing.groups_[group] &= need;
      } else if (groups < most_groups) {
        pairing.groups_[groups++] = need;
      } else {
        return 0;
      }
    }
    for (int slot = 0; slot < 2 * groups; ++slot) {
      Bits seen = 0;
      if (!pairing.augment(slot / 2, seen)) return 0;
    }
    return pairing.matched_;
  }

 private:
  bool augment(int group, Bits& seen) {
    if (const Bits free = groups_[group] & ~matched_; free != 0) {
      matched_ |= free & -free;
      owners_[first_of(free)] = static_cast<std::uint8_t>(group);
      return true;
    }
    const Bits taken = groups_[group] & ~seen;
    seen |= taken;
    for (const int cell : Cells(taken)) {
      if (owners_[cell] == group || !augment(owners_[cell], seen)) continue;
      owners_[cell] = static_cast<std::uint8_t>(group);
      return true;
    }
    return false;
  }

  std::array<Bits, max_cells / 2> groups_;
  std::array<std::uint8_t, max_cells> owners_;
  Bits matched_ = 0;
};

}  // namespace plybase
