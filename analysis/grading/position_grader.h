// The figures that come from single positions: blunders, regret and the error of values.
#pragma once

#include "analysis/grading/grade.h"

namespace plybase {

class PositionGrader {
 public:
  PositionGrader(Oracle& oracle, std::optional<ValueScale> scale)
      : oracle_(oracle), scale_(scale) {}

  void add(const State& state, const Decision& decision);
  // All but the seats and the sample.
  Grade result() const;

 private:
  struct ErrorSums {
    std::uint64_t count = 0;
    double absolute = 0;
    double squared = 0;

    void add(double error);
    ValueError mean() const;
  };
  struct ScaleSums {
    ErrorSums minimax;
    ErrorSums random;
  };

  void add_value(const State& state, double value);
  void consider(const Mistake& mistake);

  Oracle& oracle_;
  std::optional<ValueScale> scale_;
  Grade grade_;
  std::array<std::uint64_t, Decision::origins> by_origin_{};
  // Which scale the agent uses shows only at the end, so both are kept.
  ScaleSums as_outcomes_;
  ScaleSums as_scores_;
  double largest_value_ = 0;
};

}  // namespace plybase
