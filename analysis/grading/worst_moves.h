// An agent as it is graded: a resignation, or an illegal reply that counts, is the worst move.
#pragma once

#include "analysis/grading/agent.h"
#include "lookup/answer.h"

namespace plybase {

class WithWorstMoves final : public Agent {
 public:
  WithWorstMoves(Agent& agent, Oracle& oracle, OnUnsolved on_unsolved)
      : agent_(agent), oracle_(oracle), on_unsolved_(on_unsolved) {}

  Decision decide(const Turn& turn) override { return decide_all({&turn, 1}).front(); }
  History use_of_history() const override { return agent_.use_of_history(); }
  bool plays(Side seat) const override { return agent_.plays(seat); }
  std::size_t batch_size() const override { return agent_.batch_size(); }
  std::vector<Decision> decide_all(std::span<const Turn> turns) override;

 private:
  std::vector<Move> worst_moves(const State& state);

  Agent& agent_;
  Oracle& oracle_;
  OnUnsolved on_unsolved_;
};

}  // namespace plybase
