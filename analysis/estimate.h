// The mean of sampled figures, and how far it can be trusted.
#pragma once

#include <cstdint>

namespace plybase {

// Holds the true value in 95% of samples.
struct Interval {
  double low = 0;
  double high = 0;
};

// Figures of one group, such as the positions of one game, may depend on each other. Groups may
// not.
class Estimate {
 public:
  // A group's figures must come one after the other.
  void add(double figure, std::uint64_t group);

  std::uint64_t count() const { return count_; }
  double sum() const { return sum_; }
  double mean() const { return count_ == 0 ? 0 : sum_ / static_cast<double>(count_); }
  // For figures from 0 to `most`. It is Wilson's interval, for as many independent trials as would
  // scatter like the groups, so it has a width even if every figure was 0.
  Interval interval(double most = 1) const;

 private:
  void close_group();

  std::uint64_t count_ = 0;
  double sum_ = 0;
  // The open group.
  std::uint64_t group_ = 0;
  double group_size_ = 0;
  double group_sum_ = 0;
  // Over the closed groups.
  double groups_ = 0;
  double squared_sums_ = 0;
  double sums_by_sizes_ = 0;
  double squared_sizes_ = 0;
};

}  // namespace plybase
