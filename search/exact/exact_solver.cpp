#include "search/exact/exact_solver.h"

#include <algorithm>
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

  Values solve(Position position, Detail /*detail*/, const StopCheck& should_stop) override {
    return search_.solve(position, should_stop);
  }
  bool is_worth(Position position, const Values& values, const StopCheck& should_stop) override {
    const Values found = search_.solve(position, should_stop);
    return found.score == values.score &&
           (!values.has_distance || found.distance == values.distance);
  }
  double least_seconds(Position position) const override {
    return std::pow(estimate_games(rules_, position), 0.45) / 1e7;
  }
  std::unique_ptr<ExactSolver> sibling(int siblings) override {
    return std::make_unique<GenericSolver>(rules_, memory_ / siblings);
  }
  std::uint64_t work() const override { return search_.nodes(); }

 private:
  const Rules& rules_;
  std::uint64_t memory_;
  TunedSearch search_;
};

}  // namespace

ProverMaker prover_maker_for(const Rules& rules) {
  switch (rules.family()) {
    case Family::line_game: {
      const Variant& variant = rules.variant();
      const bool is_connect_four =
          rules.pieces_fall() && variant.line_length == 4 && !variant.is_misere;
      return is_connect_four ? make_connect_four_prover : nullptr;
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
