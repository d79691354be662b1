#include "builder/plan/memory_plan.h"

#include "base/units.h"
#include "builder/shards/tally.h"

namespace plybase {
namespace {

constexpr std::uint64_t bytes_for_program = 24 << 20;
constexpr std::uint64_t bytes_per_thread = 6 << 20;
constexpr std::uint64_t least_table_bytes_of_walk = 2 << 20;
constexpr std::uint64_t usual_bytes_per_class = sizeof(SingleTally) + sizeof(IndexedWord) / 2;
// A slice is in a share, in the layer's list and in the list of targets, and those lists grow.
constexpr std::uint64_t bytes_per_listed_slice = 4 * sizeof(SliceCount);

}  // namespace

int threads_within(std::uint64_t budget, int cores) {
  return static_cast<int>(std::clamp<std::uint64_t>(budget / 4 / bytes_per_thread, 1, cores));
}

std::uint64_t share_of_rank(std::uint64_t bytes, int ranks) {
  constexpr std::uint64_t too_little_to_share = 64 << 20;
  return std::max(bytes / ranks, std::min(bytes, too_little_to_share));
}

// A tenth is left for directories and the allocator's waste.
MemoryPlan::MemoryPlan(std::string game, std::uint64_t budget, int threads, BackendNeeds needs,
                       std::optional<Word> grain)
    : game_(std::move(game)),
      budget_(budget),
      threads_(threads),
      needs_(needs),
      grain_(grain),
      fixed_bytes_(bytes_for_program + (bytes_per_thread + needs.bytes_per_thread) * threads) {
  if (fixed_bytes_ > budget) refuse(fixed_bytes_);
  table_bytes_ = grain ? 32 * usual_bytes_per_class * *grain
                       : std::max((budget - fixed_bytes_) / 10 * 9, least_table_bytes_of_walk);
}

// Small shards waste less of a read where few of their slices are wanted. Large ones keep the
// directory of a huge layer small.
Word MemoryPlan::classes_per_shard(std::uint64_t moves) const {
  if (grain_) return *grain_;
  const std::uint64_t classes = std::max(
      std::min(
          std::clamp<std::uint64_t>(table_bytes_ / 1024 / usual_bytes_per_class, 4096, 1 << 17),
          needs_.most_classes_per_shard),
      moves / (table_bytes_ / 4096));
  const std::uint64_t most =
      std::min<std::uint64_t>(table_bytes_ / 16 / usual_bytes_per_class, 1 << 24);
  if (classes > most) refuse(fixed_bytes_ + (budget_ - fixed_bytes_) * (classes / most + 1));
  return classes;
}

std::uint64_t MemoryPlan::moves_per_task(std::uint64_t moves) const {
  if (grain_) return 8 * std::uint64_t{*grain_};
  return std::clamp<std::uint64_t>(
      moves / 32 / threads_, 1 << 16,
      std::max<std::uint64_t>(32 * needs_.task_scale * classes_per_shard(moves), 1 << 16));
}

std::uint64_t MemoryPlan::classes_per_task(std::uint64_t classes) const {
  return grain_
             ? 3 * std::uint64_t{*grain_}
             : std::clamp<std::uint64_t>(classes / 8 / threads_, 1 << 14, needs_.task_scale << 17);
}

// Where a range of keys needs only its own share of the parents, the bitmap can be as small as the
// processor's cache. Elsewhere each range reads all parents, so ranges should be few.
int MemoryPlan::most_bitmap_bits(bool has_local_moves) const {
  if (grain_) return std::max<int>(std::bit_width(*grain_) + 4, group_bits);
  const auto bits = static_cast<int>(std::bit_width(
                        std::min(table_bytes_ / 4 / threads_, needs_.most_bitmap_bytes) * 8)) -
                    1;
  return std::clamp(bits, group_bits, has_local_moves ? 24 : 34);
}

std::uint64_t MemoryPlan::most_sorted_keys() const {
  return std::clamp<std::uint64_t>(table_bytes_ / 4 / threads_ / (4 * sizeof(Bits)), 64, 1 << 26);
}

void MemoryPlan::check_slices(std::uint64_t slices) const {
  const std::uint64_t bytes = slices * bytes_per_listed_slice;
  if (!grain_ && bytes > table_bytes_ / 4) refuse(fixed_bytes_ + bytes * 4 / 9 * 10);
}

void MemoryPlan::check_beside_tables(std::uint64_t bytes) const {
  if (fixed_bytes_ + bytes > budget_) refuse(fixed_bytes_ + bytes);
}

void MemoryPlan::refuse(std::uint64_t need) const {
  throw NotEnoughRoom(Remedy{"raise `memory` or use a larger machine"},
                      "{} needs at least {} of memory, but {} is available", game_, byte_size(need),
                      byte_size(budget_));
}

}  // namespace plybase
