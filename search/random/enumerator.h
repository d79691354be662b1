// All six values of a position, from every game below it.
#pragma once

#include <memory>

#include "games/rules.h"
#include "games/values.h"

namespace plybase {

class Enumerator {
 public:
  virtual ~Enumerator() = default;

  // The result depends neither on earlier calls nor on the orientation, to the last bit.
  virtual Values solve(Position position) = 0;
  // A low guess of how long that takes in the memory that there is. It takes a moment itself.
  virtual double least_seconds(Position position) const = 0;
};

// `by_class` merges no more than the builder does, and so adds in its order. It refers to the
// rules.
std::unique_ptr<Enumerator> make_enumerator(const Rules& rules, bool by_class = false);

}  // namespace plybase
