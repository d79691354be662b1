#include "query/lookup/plain_solver.h"

namespace plybase {

Values PlainSolver::solve(Position position) {
  constexpr std::size_t most_kept = 200'000;
  if (known_.size() > most_kept) known_.clear();
  return values_of(position, rules_.geometry().empties(position));
}

Values PlainSolver::values_of(Position position, int empties) {
  const Bits placements = empties == 0 ? 0 : rules_.placements(position);
  if (placements == 0) {
    if (empties > 0 && rules_.must_pass_without_placement(position)) {
      return values_of(position.passed(), empties).before(pass_move);
    }
    return Values::finished(rules_.final_score(position));
  }
  // Smaller positions are solved again faster than they are looked up.
  const bool is_worth_keeping = empties >= 4;
  if (is_worth_keeping) {
    if (const auto found = known_.find(position); found != known_.end()) return found->second;
  }
  Backup backup;
  for (const int cell : Cells(placements)) {
    backup.add(values_of(rules_.place(position, cell), empties - 1).before(cell));
  }
  return is_worth_keeping ? known_[position] = backup.result() : backup.result();
}

}  // namespace plybase
