// One thread, and files that lie in memory.
#include <emscripten.h>
#include <emscripten/heap.h>
#include <fast_float/fast_float.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "base/errors.h"
#include "base/files.h"
#include "base/platform.h"

namespace plybase {

std::uint64_t available_memory() {
  return emscripten_get_heap_max();
}

int available_cores() {
  return 1;
}

int threads_within_address_space(int /*wanted*/) {
  return 1;
}

void* allocate_pages(std::size_t bytes) {
  void* pages = nullptr;
  if (posix_memalign(&pages, 64, bytes) != 0) throw std::bad_alloc();
  return std::memset(pages, 0, bytes);
}

bool shrink_pages(void* /*pages*/, std::size_t /*bytes*/, std::size_t /*kept*/) {
  return false;
}

void free_pages(void* pages, std::size_t /*bytes*/) {
  std::free(pages);
}

void start_writeback(int /*descriptor*/) {}

int rename_without_replacing(const char* /*from*/, const char* /*to*/) {
  errno = EINVAL;
  return -1;
}

OwnFile own_file() {
  return {};
}

// An empty file stands for one that can be had. The package fetches it, and then asks again.
void require_shipped_file(const Path& path) {
  if (std::filesystem::file_size(path) != 0) return;
  EM_ASM({ Module.onMissingFile(UTF8ToString($0)); }, path.filename().c_str());
  throw SystemError("{} has not been fetched", label_of(path));
}

std::optional<double> double_of(std::string_view text) {
  double value = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value)
                                                                  : std::nullopt;
}

}  // namespace plybase
