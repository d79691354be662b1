// The figures that come from single positions: blunders, regret and the error of values.
#pragma once

#include "analysis/grading/grade.h"

namespace plybase {

class PositionGrader {
 public:
  PositionGrader(Oracle& oracle, const GradeRequest& request)
      : oracle_(oracle), request_(request) {}

  // `group` is as for an Estimate.
  void add(const State& state, const Decision& decision, std::uint64_t group,
           const GivenPosition* given = nullptr);
  // With `game_value` and `game_distance`, unless they are skipped as unsolved.
  std::map<Side, SeatGrade> seats(const Agent& agent);
  // All but the seats and the sample.
  Grade result() const;

 private:
  struct ScaleErrors {
    ValueError minimax;
    ValueError random;
    double squared_playout_errors = 0;
  };

  // From a catch block. It throws the error on, unless such positions are skipped.
  void skip_or_throw(OutOfTime& error, const std::string& place) const;
  void add_cost(const Mistake& cost, const Decision& decision, std::uint64_t group,
                std::span<MistakeTotals* const> totals);
  void add_value(const State& state, double value, std::uint64_t group);
  Playouts playouts() const;
  void consider(const Mistake& mistake);

  Oracle& oracle_;
  const GradeRequest& request_;
  Grade grade_;
  std::array<std::uint64_t, Decision::origins> by_origin_{};
  // Which scale the agent uses shows only at the end, so both are kept.
  ScaleErrors as_outcomes_;
  ScaleErrors as_scores_;
  double largest_value_ = 0;
  std::uint64_t estimated_ = 0;
};

}  // namespace plybase
