// The forward pass's plan for one layer: which slices may have classes, cut into tasks for threads
// and ranks.
#pragma once

#include <vector>

#include "builder/plan/memory_plan.h"
#include "builder/shards/key_pattern.h"
#include "games/rules.h"

namespace plybase {

// A slice to fill, or one aligned range of its keys.
struct Target {
  Bits slice = 0;
  Bits first_key = 0;
  int key_bits = 0;
  // Whether its keys are close enough together for a bitmap. If not, they are sorted.
  bool is_dense = false;
  // Whether it is so much of the layer that all threads must work on it.
  bool is_shared = false;

  Bits last_key() const { return first_key | low_bits(key_bits); }
  bool is_whole_slice() const { return key_bits == count(slice); }
  std::size_t bitmap_words() const {
    return std::size_t{1} << (std::max(key_bits, group_bits) - 5);
  }
};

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
