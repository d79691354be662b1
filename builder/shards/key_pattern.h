// Sets of keys that agree in some bits. Where pieces keep their colours, such a set of parents has
// such a set of children, so a range of keys needs only a few shards of the layer beside it.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "games/position.h"

namespace plybase {

struct KeyPattern {
  Bits mask = 0;
  // Within the mask.
  Bits value = 0;

  // The leading bits that all keys from `first` to `last` share.
  static constexpr KeyPattern of_range(Bits first, Bits last) {
    const Bits shared = ~low_bits(std::bit_width(first ^ last));
    return {shared, first & shared};
  }

  constexpr std::optional<Bits> least_from(Bits key) const {
    const Bits wrong = (key ^ value) & mask;
    if (wrong == 0) return key;
    // The key must rise: at its highest wrong bit if that is 0, or else at a free bit above it.
    const Bits highest = std::bit_floor(wrong);
    const Bits may_rise = (value & highest) != 0 ? highest : ~key & ~mask & -highest;
    if (may_rise == 0) return std::nullopt;
    const Bits rises = may_rise & -may_rise;
    return (key & -rises) | rises | (value & (rises - 1));
  }

  bool operator==(const KeyPattern&) const = default;
};

inline bool any_match_within(const std::vector<KeyPattern>& patterns, Bits first, Bits last) {
  return std::ranges::any_of(patterns, [&](const KeyPattern& pattern) {
    const std::optional<Bits> least = pattern.least_from(first);
    return least && *least <= last;
  });
}

}  // namespace plybase
