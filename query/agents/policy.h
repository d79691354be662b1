// An agent given as a table of positions and moves.
#pragma once

#include <unordered_map>

#include "analysis/grading/agent.h"

namespace plybase {

class Policy final : public Agent {
 public:
  explicit Policy(const Rules& rules) : rules_(rules) {}

  // The first position of a class stands for those of it that are not listed.
  void add(const State& state, Decision decision);
  bool empty() const { return listed_.empty(); }
  Decision decide(const Turn& turn) override;

 private:
  const Rules& rules_;
  std::unordered_map<State, Decision, PositionHash> listed_;
  std::unordered_map<Position, State, PositionHash> listed_by_class_;
};

}  // namespace plybase
