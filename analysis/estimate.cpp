#include "analysis/estimate.h"

#include <algorithm>
#include <cmath>

namespace plybase {

void Estimate::add(double figure, std::uint64_t group) {
  if (group != group_) close_group();
  group_ = group;
  ++count_;
  sum_ += figure;
  group_size_ += 1;
  group_sum_ += figure;
}

void Estimate::close_group() {
  if (group_size_ == 0) return;
  groups_ += 1;
  squared_sums_ += group_sum_ * group_sum_;
  sums_by_sizes_ += group_sum_ * group_size_;
  squared_sizes_ += group_size_ * group_size_;
  group_size_ = group_sum_ = 0;
}

Interval Estimate::interval(double most) const {
  if (count_ == 0) return {0, most};
  Estimate all = *this;
  all.close_group();
  const double share = std::clamp(mean() / most, 0.0, 1.0);
  const double scatter =
      all.squared_sums_ - 2 * mean() * all.sums_by_sizes_ + mean() * mean() * all.squared_sizes_;
  const double variance = scatter / std::pow(most * static_cast<double>(count_), 2);
  const double trials =
      variance > 1e-15 && all.groups_ > 1 ? share * (1 - share) / variance : all.groups_;

  constexpr double z = 1.959964;
  const double pull = z * z / trials;
  const double centre = (share + pull / 2) / (1 + pull);
  const double reach = std::sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull);
  return {most * std::clamp(centre - reach, 0.0, share),
          most * std::clamp(centre + reach, share, 1.0)};
}

}  // namespace plybase
