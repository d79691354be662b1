#include "base/memory.h"

#include <sys/resource.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <optional>

#include "base/files.h"

namespace plybase {
namespace {

// The number after `label` in a file of the kernel's, or its first number if there is no label.
std::optional<std::uint64_t> read_figure(const Path& path, std::string_view label = {}) {
  std::ifstream file(path);
  for (std::string word; !label.empty() && file >> word && word != label;) continue;
  std::uint64_t figure = 0;
  return file >> figure ? std::optional(figure) : std::nullopt;
}

// The limits of our control group and of those above it, less what they hold that cannot be
// dropped.
std::uint64_t container_memory() {
  std::uint64_t least = std::numeric_limits<std::uint64_t>::max();
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool is_v2 = line.starts_with("0::");
    if (!is_v2 && line.find(":memory:") == std::string::npos) continue;
    const Path root = is_v2 ? "/sys/fs/cgroup" : "/sys/fs/cgroup/memory";
    for (Path group = line.substr(line.rfind(':') + 1);; group = group.parent_path()) {
      const Path folder = root / group.relative_path();
      if (const auto limit =
              read_figure(folder / (is_v2 ? "memory.max" : "memory.limit_in_bytes"))) {
        const auto used = read_figure(folder / "memory.stat", is_v2 ? "anon" : "total_rss");
        least = std::min(least, *limit - std::min(*limit, used.value_or(0)));
      }
      if (!group.has_relative_path()) break;
    }
  }
  return least;
}

}  // namespace

std::uint64_t available_memory() {
  std::uint64_t least = container_memory();
  if (const auto kilobytes = read_figure("/proc/meminfo", "MemAvailable:")) {
    least = std::min(least, *kilobytes * 1024);
  }
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0) least = std::min<std::uint64_t>(least, limit.rlim_cur);
  }
  return least;
}

}  // namespace plybase
