// Taking a placement back.
#pragma once

#include <span>
#include <vector>

#include "games/rules.h"

namespace plybase {

class Unmoves {
 public:
  explicit Unmoves(const Rules& rules) : rules_(rules) {}

  // Up to `most` positions from which the opponent's piece on `cell` may have been placed. The
  // caller has yet to try the move. They last until the next call.
  std::span<const Position> before(Position after, int cell, std::size_t most = SIZE_MAX) {
    rules_.list_captures(after.occupied() ^ bit(cell), cell, captures_);
    parents_ = {{after.opponent ^ bit(cell), after.mover}};
    // Captures in one direction overlap, and those in different directions do not.
    for (const auto& [flipped, anchor] : captures_) {
      if (((flipped | anchor) & after.mover) != 0) continue;
      for (std::size_t i = 0, size = parents_.size(); i < size && parents_.size() < most; ++i) {
        const Position parent = parents_[i];
        if ((parent.opponent & flipped) == 0)
          parents_.push_back({parent.mover ^ flipped, parent.opponent | flipped});
      }
    }
    return std::span(parents_).subspan(rules_.has_captures() ? 1 : 0);
  }

 private:
  const Rules& rules_;
  std::vector<Capture> captures_;
  std::vector<Position> parents_;
};

}  // namespace plybase
