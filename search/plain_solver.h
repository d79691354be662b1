// All six values of a position, from every game below it, by the plain rules.
#pragma once

#include "games/rules.h"
#include "search/search_value.h"
#include "search/values_table.h"

namespace plybase {

class PlainSolver {
 public:
  explicit PlainSolver(const Rules& rules) : rules_(rules) {}

  // For positions with a dozen empty cells or so. The result never depends on earlier calls. With
  // more empty cells, it throws LimitError if the memory does not hold the positions below.
  Values solve(Position position, const StopCheck& should_stop = {});

 private:
  Values values_of(Position position, int empties);
  void keep(Position position, const Values& values);

  const Rules& rules_;
  ValuesTable known_;
  StopCheck should_stop_;
  int root_empties_ = 0;
  std::uint64_t nodes_ = 0;
};

}  // namespace plybase
