// How a bound on memory is shared out, and the sizes of work that follow from it. None of this
// changes a value or a digest.
#pragma once

#include <optional>

#include "base/errors.h"
#include "builder/shards/layer.h"

namespace plybase {

// A job that memory or the disk cannot hold.
class NotEnoughRoom : public SystemError {
 public:
  using SystemError::SystemError;
};

// As many of the cores as leave three quarters of the budget for the tables.
int threads_within(std::uint64_t budget, int cores);

// Of the bytes that one process would hold in memory, what each of several ranks does.
std::uint64_t share_of_rank(std::uint64_t bytes, int ranks);

// What a back end adds to the plan.
struct BackendNeeds {
  std::uint64_t bytes_per_thread = 0;
  std::uint64_t most_bitmap_bytes = UINT64_MAX;
  std::uint64_t most_classes_per_shard = UINT64_MAX;
  // Its tasks should be so many times the usual size.
  std::uint64_t task_scale = 1;
};

class MemoryPlan {
 public:
  // `grain` is for tests: it shrinks every size so far that a shard has that many classes.
  // Throws NotEnoughRoom if the program and its threads alone need more.
  MemoryPlan(std::string game, std::uint64_t budget, int threads, BackendNeeds needs,
             std::optional<Word> grain);

  int threads() const { return threads_; }
  const BackendNeeds& needs() const { return needs_; }
  // The backward pass keeps shards in all of this. The forward pass has half for shards, a quarter
  // for the keys that it collects and a quarter for its lists of slices.
  std::uint64_t table_bytes() const { return table_bytes_; }

  // Of answers that other ranks send ahead, beside the tables.
  std::uint64_t bytes_read_ahead() const {
    return std::min<std::uint64_t>(table_bytes_ / 64, 6 << 20);
  }

  // For a layer into which at most so many moves lead.
  Word classes_per_shard(std::uint64_t moves) const;
  std::uint64_t moves_per_task(std::uint64_t moves) const;
  std::uint64_t classes_per_task(std::uint64_t classes) const;
  // What one thread may collect at once: a bitmap of so many bits of key, or so many single keys.
  int most_bitmap_bits(bool has_local_moves) const;
  std::uint64_t most_sorted_keys() const;
  bool compresses_keys(std::uint64_t moves) const { return grain_ || moves > 100'000'000; }
  // So large that its keys must leave the disk as soon as they have served.
  bool is_large(std::uint64_t classes) const {
    return grain_ ? classes > 1000 * std::uint64_t{*grain_} : classes > 500'000'000;
  }

  // Both throw NotEnoughRoom.
  void check_slices(std::uint64_t slices) const;
  void check_beside_tables(std::uint64_t bytes) const;

 private:
  [[noreturn]] void refuse(std::uint64_t need) const;

  std::string game_;
  std::uint64_t budget_;
  int threads_;
  BackendNeeds needs_;
  std::optional<Word> grain_;
  std::uint64_t fixed_bytes_;
  std::uint64_t table_bytes_ = 0;
};

}  // namespace plybase
