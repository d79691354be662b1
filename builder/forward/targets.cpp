#include "builder/forward/targets.h"

#include <tbb/parallel_for.h>

#include <mutex>

#include "builder/shards/parcel.h"
#include "schema/hash.h"

namespace plybase {

TargetPlan::TargetPlan(const Rules& rules, const Layer& parents, const MemoryPlan& memory,
                       int ranks)
    : rules_(rules), memory_(memory), ranks_(ranks) {
  list_slices(parents);
  for (const SliceCount& slice : slices_) moves_ += slice.classes;
  cut_into_tasks();
  share_out();
}

// Some parents at a time, since each slice comes up once for every parent that leads into it.
void TargetPlan::list_slices(const Layer& parents) {
  std::mutex lock;
  for (std::size_t first = 0, end = 0; first < parents.slices.size(); first = end) {
    end = std::min(first + 4096 + slices_.size() / 16, parents.slices.size());
    tbb::parallel_for(tbb::blocked_range(first, end, 256), [&](const auto& range) {
      SliceRules slice_rules;
      std::vector<SliceCount> found;
      for (const auto [slice, classes] :
           std::span(parents.slices).subspan(range.begin(), range.size())) {
        rules_.describe_slice(slice, slice_rules);
        for (const int cell : Cells(slice_rules.candidates))
          found.push_back({slice_of(rules_.geometry(), slice | bit(cell)), classes});
      }
      const std::scoped_lock held(lock);
      slices_.insert(slices_.end(), found.begin(), found.end());
    });
    merge_counts(slices_);
    memory_.check_slices(parents.slices.size() + slices_.size());
  }
}

// A bitmap is worth its while only if there are moves enough to fill some of it. So no cost follows
// the number of possible keys.
Target TargetPlan::first_target(const SliceCount& slice) const {
  constexpr int bits_of_keys_per_move = 9;
  const int pieces = count(slice.occupied);
  Target target{slice.occupied, 0, pieces};
  target.is_dense = pieces <= group_bits || slice.classes >> (pieces - bits_of_keys_per_move) != 0;
  // A capture, or a rotation to the class's own position, takes a child far from its parent's
  // key.
  const bool has_local_moves = !rules_.has_captures() && rules_.geometry().symmetries().size() <= 2;
  if (target.is_dense)
    target.key_bits = std::min(pieces, memory_.most_bitmap_bits(has_local_moves));
  const std::uint64_t most_moves =
      std::min(ranks_ > 1 ? std::max(moves_ / ranks_, memory_.moves_per_task(moves_)) : UINT64_MAX,
               target.is_dense ? UINT64_MAX : memory_.most_sorted_keys());
  const auto moves = [&] { return slice.classes >> (pieces - target.key_bits); };
  while (moves() > most_moves && target.key_bits > group_bits) --target.key_bits;
  target.is_shared =
      target.is_dense && memory_.threads() > 1 &&
      moves() > std::max(moves_ / ranks_ / memory_.threads() / 2, 4 * memory_.moves_per_task(0));
  return target;
}

void TargetPlan::cut_into_tasks() {
  const std::uint64_t moves_per_task = memory_.moves_per_task(moves_ / ranks_);
  bool may_join = false;
  for (std::size_t number = 0; number < slices_.size(); ++number) {
    const Target target = first_target(slices_[number]);
    const int range_bits = count(target.slice) - target.key_bits;
    const std::uint64_t moves = slices_[number].classes >> range_bits;
    const bool is_plain = range_bits == 0 && !target.is_shared;
    if (is_plain && may_join && tasks_.back().moves + moves / 2 < moves_per_task) {
      ++tasks_.back().end_slice;
      tasks_.back().moves += moves;
      continue;
    }
    const std::uint64_t step = target.is_shared ? 1 : moves_per_task / (moves + 1) + 1;
    for (std::uint64_t range = 0; range < bit(range_bits); range += step) {
      const std::uint64_t end = std::min(range + step, bit(range_bits));
      tasks_.push_back({number, number + 1, range, end, moves * (end - range), 0});
    }
    may_join = is_plain;
  }
}

// Each rank gets one stretch, since neighbours share most of their parents and children. The writer
// gets the last, made shorter by the file that it also writes.
void TargetPlan::share_out() {
  constexpr double cost_of_writing = 0.05;
  const double stretch = std::min((1 + cost_of_writing) / ranks_, 1.0 / std::max(ranks_ - 1, 1));
  std::uint64_t before = 0;
  for (Task& task : tasks_) {
    const std::uint64_t middle = before + task.moves / 2;
    const double place = static_cast<double>(middle) / static_cast<double>(moves_ + 1);
    task.rank = (static_cast<int>(place / stretch) + 1) % ranks_;
    before += task.moves;
  }
}

std::uint64_t TargetPlan::fingerprint() const {
  return hash_bytes(bytes_of<Task>(tasks_));
}

std::vector<std::size_t> TargetPlan::tasks_of(int rank) const {
  std::vector<std::size_t> numbers;
  for (std::size_t number = 0; number < tasks_.size(); ++number) {
    if (static_cast<int>(tasks_[number].rank) == rank) numbers.push_back(number);
  }
  return numbers;
}

std::vector<Target> TargetPlan::targets_of(std::size_t task) const {
  const Task& some = tasks_[task];
  std::vector<Target> targets;
  for (std::size_t slice = some.first_slice; slice < some.end_slice; ++slice) {
    Target target = first_target(slices_[slice]);
    for (Bits range = some.first_range; range < some.end_range; ++range) {
      target.first_key = range == 0 ? 0 : range << target.key_bits;
      targets.push_back(target);
    }
  }
  return targets;
}

}  // namespace plybase
