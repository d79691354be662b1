#include "search/plain_solver.h"

namespace plybase {
namespace {

// Smaller positions are solved again faster than they are looked up.
constexpr int least_empties_kept = 4;

}  // namespace

Values PlainSolver::solve(Position position, const StopCheck& should_stop) {
  should_stop_ = should_stop;
  // The table is for one position and the lookups below it that follow. Kept small, it stays in
  // cache.
  constexpr std::size_t most_kept = 4096;
  const int empties = rules_.geometry().empties(position);
  if (known_.size() > most_kept && empties >= least_empties_kept &&
      rules_.placements(position) != 0 && !known_.contains(rules_.class_of(position))) {
    decltype(known_)().swap(known_);
  }
  return values_of(position, empties);
}

Values PlainSolver::values_of(Position position, int empties) {
  const Bits placements = empties == 0 ? 0 : rules_.placements(position);
  if (placements == 0) {
    if (empties > 0 && rules_.must_pass_without_placement(position)) {
      return values_of(position.passed(), empties).before(pass_move);
    }
    return Values::finished(rules_.final_score(position));
  }
  const bool is_worth_keeping = empties >= least_empties_kept;
  if (is_worth_keeping) {
    const Position canonical = rules_.class_of(position);
    if (const auto found = known_.find(canonical); found != known_.end()) return found->second;
    if (canonical != position) return values_of(canonical, empties);
    if (known_.size() % 1024 == 1023 && should_stop_ && should_stop_()) throw SearchStopped();
  }
  Backup backup;
  for (const int cell : Cells(placements)) {
    backup.add(values_of(rules_.place(position, cell), empties - 1).before(cell));
  }
  return is_worth_keeping ? known_[position] = backup.result() : backup.result();
}

}  // namespace plybase
