#include "search/exact/exact_solver.h"

#include <cmath>

#include "base/errors.h"
#include "base/threads.h"
#include "search/tree_size.h"
#include "search/tuned_search.h"

namespace plybase {
namespace {

class GenericSolver final : public ExactSolver {
 public:
  GenericSolver(const Rules& rules, std::uint64_t memory)
      : rules_(rules), memory_(memory), search_(rules, {}, memory) {}

  Values solve(Position position, Detail /*detail*/) override {
    return search_.solve(begin(position));
  }
  bool is_worth(Position position, const Values& values) override {
    const Values found = search_.solve(begin(position));
    return found.score == values.score &&
           (!values.has_distance || found.distance == values.distance);
  }
  double least_seconds(Position position) const override {
    return std::pow(estimate_games(rules_, position), 0.45) / nodes_per_second;
  }
  bool is_hopeless(double seconds) const override {
    if (work_seconds() <= seconds_before_judging) return false;
    if (!least_seconds_of_asked_) least_seconds_of_asked_ = least_seconds(asked_);
    return *least_seconds_of_asked_ > seconds;
  }
  double work_seconds() const override {
    return static_cast<double>(search_.nodes() - nodes_before_asked_) / nodes_per_second;
  }
  std::unique_ptr<ExactSolver> sibling(int siblings) override {
    return std::make_unique<GenericSolver>(rules_, memory_ / siblings);
  }
  std::uint64_t work() const override { return search_.nodes(); }

 private:
  static constexpr double nodes_per_second = 1e7;

  Position begin(Position position) {
    nodes_before_asked_ = search_.nodes();
    least_seconds_of_asked_.reset();
    return asked_ = position;
  }

  const Rules& rules_;
  std::uint64_t memory_;
  TunedSearch search_;
  Position asked_;
  std::uint64_t nodes_before_asked_ = 0;
  // It takes random games, which only a long search is worth.
  mutable std::optional<double> least_seconds_of_asked_;
};

}  // namespace

bool looks_hopeless(ExactSolver& solver, Position position, double seconds) {
  bool is_hopeless = false;
  const RequestClock::Watch trial([&] {
    is_hopeless = solver.is_hopeless(seconds);
    if (is_hopeless || solver.work_seconds() > 8 * seconds_before_judging) throw Stopped();
  });
  try {
    solver.solve(position, Detail::score);
  } catch (const Stopped&) {
    // The trial has had its moment.
  }
  return is_hopeless;
}

ProverMaker prover_maker_for(const Rules& rules) {
  switch (rules.family()) {
    case Family::line_game: {
      const Variant& variant = rules.variant();
      if (variant.is_misere) return make_line_prover;
      if (!rules.pieces_fall()) return make_mnk_prover;
      return variant.line_length == 4 ? make_connect_four_prover : make_line_prover;
    }
    case Family::othello:
      return make_othello_prover;
    case Family::other:
      return nullptr;
  }
  throw_internal_error("a family of games has no solver");
}

std::unique_ptr<ExactSolver> make_exact_solver(const Rules& rules, SolverResources resources) {
  const std::uint64_t memory = resources.memory.value_or(UINT64_MAX);
  const ProverMaker make_prover = prover_maker_for(rules);
  if (make_prover == nullptr) return std::make_unique<GenericSolver>(rules, memory);
  return make_proving_solver(rules, make_prover(rules, true),
                             resources.threads.value_or(available_cores()), memory);
}

}  // namespace plybase
