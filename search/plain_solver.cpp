#include "search/plain_solver.h"

#include "base/units.h"

namespace plybase {
namespace {

// Smaller positions are solved again faster than they are looked up.
constexpr int least_empties_kept = 4;
// Up to here, a table that is too small only costs some time.
constexpr int most_empties_in_any_memory = 12;

}  // namespace

Values PlainSolver::solve(Position position, const StopCheck& should_stop) {
  const MemoryClaim::InUse in_use(known_.claim());
  should_stop_ = should_stop;
  // The table is for one position and the lookups below it that follow. Kept small, it stays in
  // cache.
  constexpr std::size_t most_kept = 4096;
  const int empties = rules_.geometry().empties(position);
  if (!keeps_all_ && known_.size() > most_kept && empties >= least_empties_kept &&
      rules_.placements(position) != 0 && !known_.find(rules_.class_of(position))) {
    known_.clear();
  }
  root_empties_ = empties;
  return values_of(position, empties);
}

void PlainSolver::keep(Position position, const Values& values) {
  if (known_.try_add(position, values)) return;
  known_.clear();
  if (root_empties_ <= most_empties_in_any_memory) return;
  throw LimitError(Remedy{"`values minimax` needs far less, and `memory` allows more"},
                   "the random-play values of this position need more than {} of memory",
                   byte_size(memory_bound()));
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
    if (const std::optional<Values> found = known_.find(canonical)) return *found;
    if (canonical != position) return values_of(canonical, empties);
    if (++nodes_ % 256 == 0 && should_stop_ && should_stop_()) throw SearchStopped();
  }
  Backup backup;
  for (const int cell : Cells(placements)) {
    backup.add(values_of(rules_.place(position, cell), empties - 1).before(cell));
  }
  const Values values = backup.result();
  if (is_worth_keeping) keep(position, values);
  return values;
}

}  // namespace plybase
