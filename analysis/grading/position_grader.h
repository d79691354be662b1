// The figures that come from single positions: blunders, regret and the error of values.
#pragma once

#include "analysis/grading/grade.h"

namespace plybase {

class PositionGrader {
 public:
  PositionGrader(Oracle& oracle, std::optional<ValueScale> scale)
      : oracle_(oracle), scale_(scale) {}

  // `group` is as for an Estimate.
  void add(const State& state, const Decision& decision, std::uint64_t group);
  // All but the seats and the sample.
  Grade result() const;

 private:
  struct ScaleErrors {
    ValueError minimax;
    ValueError random;
  };

  void add_value(const State& state, double value, std::uint64_t group);
  void consider(const Mistake& mistake);

  Oracle& oracle_;
  std::optional<ValueScale> scale_;
  Grade grade_;
  std::array<std::uint64_t, Decision::origins> by_origin_{};
  // Which scale the agent uses shows only at the end, so both are kept.
  ScaleErrors as_outcomes_;
  ScaleErrors as_scores_;
  double largest_value_ = 0;
};

}  // namespace plybase
