#include "search/exact/exact_solver.h"

#include <algorithm>
#include <cmath>

#include "base/errors.h"
#include "base/request_clock.h"
#include "base/threads.h"
#include "base/units.h"
#include "search/tree_size.h"
#include "search/tuned_search.h"

namespace plybase {
namespace {

class GenericSolver final : public ExactSolver {
 public:
  GenericSolver(const Rules& rules, std::uint64_t memory)
      : rules_(rules), memory_(memory), search_(rules, {}, memory) {}

  Values solve(Position position, Detail /*detail*/, const StopCheck& should_stop) override {
    return search_.solve(asked_ = position, should_stop);
  }
  bool is_worth(Position position, const Values& values, const StopCheck& should_stop) override {
    const Values found = search_.solve(asked_ = position, should_stop);
    return found.score == values.score &&
           (!values.has_distance || found.distance == values.distance);
  }
  double least_seconds(Position position) const override {
    return std::pow(estimate_games(rules_, position), 0.45) / 1e7;
  }
  bool is_hopeless(double seconds) const override { return least_seconds(asked_) > seconds; }
  std::unique_ptr<ExactSolver> sibling(int siblings) override {
    return std::make_unique<GenericSolver>(rules_, memory_ / siblings);
  }
  std::uint64_t work() const override { return search_.nodes(); }

 private:
  const Rules& rules_;
  std::uint64_t memory_;
  TunedSearch search_;
  Position asked_;
};

}  // namespace

bool looks_hopeless(ExactSolver& solver, Position position, double seconds) {
  const auto start = std::chrono::steady_clock::now();
  bool is_hopeless = false;
  try {
    solver.solve(position, Detail::score, [&] {
      check_clock();
      if (seconds_since(start) < 2 * seconds_before_judging) return false;
      is_hopeless = solver.is_hopeless(seconds);
      return true;
    });
  } catch (const SearchStopped&) {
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
