#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <malloc.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <charconv>
#include <fstream>
#include <limits>
#include <thread>

#include "base/files.h"
#include "base/platform.h"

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

int available_cores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

int threads_within_address_space(int wanted) {
  // A thread's stack, and the first blocks that the allocators take for it.
  constexpr std::uint64_t address_space_per_thread = 24 << 20;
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

// In huge pages where they are to be had, since the tables are read at random.
void* allocate_pages(std::size_t bytes) {
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();  // NOLINT(performance-no-int-to-ptr)
  madvise(pages, bytes, MADV_HUGEPAGE);
  return pages;
}

bool shrink_pages(void* pages, std::size_t bytes, std::size_t kept) {
  return mremap(pages, bytes, kept, 0) == pages;
}

void free_pages(void* pages, std::size_t bytes) {
  munmap(pages, bytes);
}

void start_writeback(int descriptor) {
  sync_file_range(descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
}

int rename_without_replacing(const char* from, const char* to) {
  return renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE);
}

OwnFile own_file() {
  Dl_info self{};
  link_map* object = nullptr;
  dladdr1(reinterpret_cast<const void*>(&own_file), &self, reinterpret_cast<void**>(&object),
          RTLD_DL_LINKMAP);
  const bool is_program = object == nullptr || *object->l_name == '\0';
  std::error_code ignored;
  return {std::filesystem::canonical(is_program ? "/proc/self/exe" : object->l_name, ignored),
          is_program};
}

void require_shipped_file(const Path& /*path*/) {}

std::optional<double> double_of(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value)
                                                                  : std::nullopt;
}

}  // namespace plybase
