// All six values of a position, from every game below it, by the plain rules.
#pragma once

#include <unordered_map>

#include "games/rules.h"
#include "games/values.h"

namespace plybase {

class PlainSolver {
 public:
  explicit PlainSolver(const Rules& rules) : rules_(rules) {}

  // For positions with a dozen empty cells or so. The result never depends on earlier calls.
  Values solve(Position position);

 private:
  Values values_of(Position position, int empties);

  const Rules& rules_;
  std::unordered_map<Position, Values, PositionHash> known_;
};

}  // namespace plybase
