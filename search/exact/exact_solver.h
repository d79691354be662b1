// Score and distance of any position, by a search to the end of the game.
#pragma once

#include <memory>
#include <optional>

#include "base/request_clock.h"
#include "games/values.h"
#include "search/exact/prover.h"
#include "search/search_value.h"

namespace plybase {

// Values never depend on these.
struct SolverResources {
  // All cores, if not given.
  std::optional<int> threads;
  // The most for this solver's table, within the process's budget.
  std::optional<std::uint64_t> memory;

  bool operator==(const SolverResources&) const = default;
};

// What it has learnt lasts from call to call. Each call checks the calling thread's clock often.
class ExactSolver {
 public:
  virtual ~ExactSolver() = default;

  // With the distance, unless `detail` is the score alone.
  virtual Values solve(Position position, Detail detail) = 0;
  // Whether a position that is known to be no better for its opponent than `values` has just these.
  virtual bool is_worth(Position position, const Values& values) = 0;
  // For a game whose wins score alike: false if the side to move does not get that score, 1 or -1,
  // within so many placements. It takes far less than solve(), and true promises nothing.
  virtual bool may_end_within(Position /*position*/, int /*score*/, int /*distance*/) {
    return true;
  }
  // A guess for planning: see Prover.
  virtual double least_seconds(Position position) const = 0;
  // For a Watch to ask: whether the search so far shows that it needs far more than `seconds`. It
  // goes by the work done, so a busy machine judges as an idle one does.
  virtual bool is_hopeless(double seconds) const = 0;
  // What the search under way has done so far, in the seconds that a fast core would take.
  virtual double work_seconds() const = 0;
  // A solver of one thread, for use beside this one's other siblings. They share the memory.
  virtual std::unique_ptr<ExactSolver> sibling(int siblings) = 0;
  // Nodes so far, roughly.
  virtual std::uint64_t work() const = 0;
};

// Of work. Even a hopeless position gets a moment, in which a quick win would show.
constexpr double seconds_before_judging = 0.05;
// Searches for a moment, to ask is_hopeless().
bool looks_hopeless(ExactSolver& solver, Position position, double seconds);

// The one place that gives a game its prover. Null for a game that has only the generic search.
using ProverMaker = std::unique_ptr<Prover> (*)(const Rules& rules, bool may_use_fast_target);
ProverMaker prover_maker_for(const Rules& rules);

// The family's own solver, or the generic search. It refers to the rules.
std::unique_ptr<ExactSolver> make_exact_solver(const Rules& rules, SolverResources resources = {});
std::unique_ptr<ExactSolver> make_proving_solver(const Rules& rules, std::shared_ptr<Prover> prover,
                                                 int threads, std::uint64_t memory);

}  // namespace plybase
