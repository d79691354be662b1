// What is known of "can the attacker make a line?" in games where a piece may go anywhere.
#pragma once

#include <algorithm>

#include "search/exact/transposition_table.h"

namespace plybase {

// An entry has both sides to move, each in 14 bits, and above them the logarithm of its work:
//
//     | Breaker wins: 1 | Maker wins: 1 | fails within: 6 | wins within: 6 |
//
// The first two are of the Maker-Breaker game, and the others count the attacker's own moves.
class AttackEntry {
 public:
  static constexpr int never = 63;

  PLYBASE_INLINE AttackEntry(std::uint32_t data, bool attacker_moves)
      : data_(data), shift_(attacker_moves ? 0 : 14) {}

  PLYBASE_INLINE int wins_within() const { return never - field(0); }
  PLYBASE_INLINE int fails_within() const { return field(6); }
  PLYBASE_INLINE bool maker_wins() const { return (field(12) & 1) != 0; }
  PLYBASE_INLINE bool breaker_wins() const { return (field(12) & 2) != 0; }

  PLYBASE_INLINE void set_wins_within(int moves) { raise(0, never - moves); }
  PLYBASE_INLINE void set_fails_within(int moves) { raise(6, moves); }
  PLYBASE_INLINE void set_winner(bool is_maker) { data_ |= (is_maker ? 1U : 2U) << (shift_ + 12); }

  PLYBASE_INLINE std::uint32_t pack(std::uint64_t nodes) const {
    const auto work = std::min(static_cast<std::uint32_t>(std::bit_width(nodes)), 15U);
    return std::max(data_, (data_ & ((1U << 28) - 1)) | work << 28);
  }
  static int of(std::uint64_t /*key*/, std::uint32_t data) { return static_cast<int>(data >> 28); }

 private:
  PLYBASE_INLINE int field(int place) const {
    return static_cast<int>(data_ >> (shift_ + place) & 63);
  }
  PLYBASE_INLINE void raise(int place, int value) {
    data_ += static_cast<std::uint32_t>(std::max(value - field(place), 0)) << (shift_ + place);
  }

  std::uint32_t data_;
  int shift_;
};

using AttackTable = WideTranspositionTable<AttackEntry>;

}  // namespace plybase
