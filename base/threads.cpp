#include "base/threads.h"

#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace plybase {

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
