// All six values of a position, from every game below it, by the plain rules.
#pragma once

#include "games/rules.h"
#include "search/search_value.h"
#include "search/values_table.h"

namespace plybase {

class PlainSolver {
 public:
  // `keeps_all` is for a game whose positions all fit the memory.
  explicit PlainSolver(const Rules& rules, bool keeps_all = false)
      : rules_(rules), keeps_all_(keeps_all) {}

  // For positions with a dozen empty cells or so. The result never depends on earlier calls. With
  // more empty cells, it throws LimitError if the memory does not hold the positions below.
  Values solve(Position position, const StopCheck& should_stop = {});

 private:
  Values values_of(Position position, int empties);
  void keep(Position position, const Values& values);

  const Rules& rules_;
  bool keeps_all_;
  ValuesTable known_;
  StopCheck should_stop_;
  int root_empties_ = 0;
  std::uint64_t nodes_ = 0;
};

}  // namespace plybase
