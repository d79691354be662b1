// All six values of a position, from every game below it, by the plain rules.
#pragma once

#include <unordered_map>

#include "games/rules.h"
#include "games/values.h"
#include "search/search_value.h"

namespace plybase {

class PlainSolver {
 public:
  explicit PlainSolver(const Rules& rules) : rules_(rules) {}

  // For positions with a dozen empty cells or so. The result never depends on earlier calls.
  Values solve(Position position, const StopCheck& should_stop = {});
  std::uint64_t bytes() const {
    return known_.size() * (sizeof(Position) + sizeof(Values) + 4 * sizeof(void*));
  }

 private:
  Values values_of(Position position, int empties);

  const Rules& rules_;
  std::unordered_map<Position, Values, PositionHash> known_;
  StopCheck should_stop_;
};

}  // namespace plybase
