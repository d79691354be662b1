// An agent given as a table of positions and moves.
#pragma once

#include <set>
#include <unordered_map>

#include "analysis/grading/agent.h"

namespace plybase {

class Policy final : public Agent {
 public:
  explicit Policy(const Rules& rules) : rules_(rules) {}

  // The first position of a class stands for those of it that are not listed.
  void add(const State& state, Decision decision);
  // For a table whose boards are from the mover's view.
  void take_both_seats() { seats_ = {Side::first, Side::second}; }
  bool empty() const { return listed_.empty() || seats_.empty(); }
  bool plays(Side seat) const override { return seats_.contains(seat); }
  Decision decide(const Turn& turn) override;

 private:
  const Rules& rules_;
  std::set<Side> seats_;
  std::unordered_map<State, Decision, PositionHash> listed_;
  std::unordered_map<Position, State, PositionHash> listed_by_class_;
};

}  // namespace plybase
