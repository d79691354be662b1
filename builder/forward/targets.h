// The forward pass's plan for one layer: which slices may have classes, cut into tasks for threads
// and ranks.
#pragma once

#include <vector>

#include "builder/backend/parents.h"
#include "builder/plan/memory_plan.h"

namespace plybase {

class TargetPlan {
 public:
  // Gives the same plan on every rank.
  TargetPlan(const Rules& rules, const Layer& parents, const MemoryPlan& memory, int ranks);

  // No more moves than this lead into the layer.
  std::uint64_t moves() const { return moves_; }
  std::uint64_t fingerprint() const;
  std::vector<std::size_t> tasks_of(int rank) const;
  std::vector<Target> targets_of(std::size_t task) const;

 private:
  // Whole slices, or some of the ranges of one.
  struct Task {
    std::uint64_t first_slice;
    std::uint64_t end_slice;
    std::uint64_t first_range;
    std::uint64_t end_range;
    std::uint64_t moves;
    std::uint64_t rank;
  };

  void list_slices(const Layer& parents);
  Target first_target(const SliceCount& slice) const;
  void cut_into_tasks();
  void share_out();

  const Rules& rules_;
  const MemoryPlan& memory_;
  int ranks_;
  // Here `classes` counts moves.
  std::vector<SliceCount> slices_;
  std::uint64_t moves_ = 0;
  std::vector<Task> tasks_;
};

}  // namespace plybase
