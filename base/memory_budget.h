// The process's one budget of memory. Whatever can grow large holds a claim on it, so one bound
// covers all games, readers and threads together.
//
//     | the program | fixed claims |         tables: 7/8         | caches: 1/8 |
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <thread>

#include "base/errors.h"

namespace plybase {

// While these live, the least that they state is the process's bound. Without any it is 1400M, or a
// quarter of what is available. A bound below 20M counts as 20M.
class MemoryBound {
 public:
  explicit MemoryBound(std::optional<std::uint64_t> bytes);
  MemoryBound(const MemoryBound&) = delete;
  MemoryBound& operator=(const MemoryBound&) = delete;
  ~MemoryBound();

 private:
  std::optional<std::uint64_t> bytes_;
};

std::uint64_t memory_bound();

enum class MemoryUse {
  // What the work cannot do without. It counts only against a stated bound.
  fixed,
  // These two only save time, so they can be small, and be given up while they are idle.
  table,
  cache
};

// The most that all claims of one use may hold together.
std::uint64_t memory_for(MemoryUse use);

// For one thread at a time. Declare it after what it stands for, so that it ends first.
class MemoryClaim {
 public:
  // Keeps other threads from taking the memory back. They may nest.
  class InUse {
   public:
    explicit InUse(MemoryClaim& claim);
    InUse(const InUse&) = delete;
    InUse& operator=(const InUse&) = delete;
    ~InUse();

   private:
    MemoryClaim& claim_;
  };

  // `give_up` frees all that is claimed, and leaves the claim alone. Any thread may call it while
  // the claim is not in use.
  explicit MemoryClaim(MemoryUse use = MemoryUse::fixed, std::function<void()> give_up = {});
  MemoryClaim(const MemoryClaim&) = delete;
  MemoryClaim& operator=(const MemoryClaim&) = delete;
  ~MemoryClaim();

  // False if there is no room, even after idle claims have given theirs up.
  bool try_resize(std::uint64_t bytes);
  // For less than it holds, or for the little that it cannot work without.
  void resize(std::uint64_t bytes);
  // Throws LimitError if there is no room: "WHAT needs ...".
  void require(std::uint64_t bytes, std::string_view what, const Remedy& remedy = {});
  // Claims the stacks and private tables of up to `wanted` threads, the caller's own among them.
  // Returns how many of them the budget has room for.
  int resize_for_threads(int wanted);
  // All that it wants, or an equal share if the tables at work want more than there is.
  std::uint64_t fair_share(std::uint64_t wanted);

 private:
  static constexpr int giving_up = -1;

  bool is_at_work_elsewhere() const;
  bool try_to_give_up();
  void set_bytes(std::uint64_t bytes);

  const MemoryUse use_;
  const std::function<void()> give_up_;
  // The number of InUse objects, or `giving_up`.
  std::atomic<int> users_ = 0;
  std::atomic<std::thread::id> last_thread_;
  std::atomic<std::chrono::steady_clock::time_point> last_use_;
  // Under the budget's lock.
  std::uint64_t bytes_ = 0;
  std::uint64_t wanted_ = 0;
};

}  // namespace plybase
