#include "base/threads.h"

#include <malloc.h>
#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdint>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace plybase {
namespace {

// A thread's stack, and the first blocks that the allocators take for it.
constexpr std::uint64_t address_space_per_thread = 24 << 20;

int threads_within_address_space(int wanted) {
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    // Otherwise malloc reserves 64 MiB for each thread.
    mallopt(M_ARENA_MAX, 1);
    wanted = static_cast<int>(
        std::clamp<std::uint64_t>(limit.rlim_cur / 4 / address_space_per_thread, 1, wanted));
  }
  return wanted;
}

}  // namespace

int available_cores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

int startable_threads(int wanted) {
  wanted = threads_within_address_space(wanted);
  std::mutex gate;
  std::vector<std::jthread> started;
  const std::scoped_lock closed(gate);
  try {
    while (std::ssize(started) + 1 < wanted) {
      started.emplace_back([&] { const std::scoped_lock passing(gate); });
    }
  } catch (const std::system_error&) {
    // Those that did start are the answer.
  }
  return static_cast<int>(started.size()) + 1;
}

}  // namespace plybase
