// Pairing strategies (Hales and Jewett). If each need holds a pair of cells, and no two pairs share
// a cell, Breaker wins by answering a move in a pair with its partner. Since the pairs are apart,
// no move calls for two answers, so Maker never gets a whole pair, nor therefore a whole need. That
// holds whoever moves first, and even if Maker has every cell that is in no pair.
#pragma once

#include "search/exact/needs.h"

namespace plybase {

// Needs that have two cells in common, as those along one row do, are to share a pair. A group
// keeps only the cells that are in all of its needs, so any two of them serve all. Each group is
// then matched with two of its cells, and each cell with at most one group. The groups are formed
// greedily, so it may miss a pairing.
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
  // Gives the group one more cell: a free one, or one whose owner can get another in its place.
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
