// Memory for the solver's big tables, straight from the system: zeroed, untouched until used, and
// in huge pages where they are to be had, since the tables are read at random.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <new>
#include <span>
#include <utility>

namespace plybase {

template <class Item>
class LargeArray {
 public:
  LargeArray() = default;
  LargeArray(const LargeArray&) = delete;
  LargeArray& operator=(const LargeArray&) = delete;
  ~LargeArray() { release(); }

  // Room for `size` items. What it had is lost if it must grow.
  void grow_and_discard(std::size_t size) {
    if (size <= items_.size()) return;
    release();
    void* memory = mmap(nullptr, size * sizeof(Item), PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();  // NOLINT(performance-no-int-to-ptr)
    madvise(memory, size * sizeof(Item), MADV_HUGEPAGE);
    items_ = {static_cast<Item*>(memory), size};
  }
  // Gives the pages past the first `size` items back.
  void shrink(std::size_t size) {
    if (size == 0) return release();
    if (mremap(items_.data(), items_.size_bytes(), size * sizeof(Item), 0) == items_.data())
      items_ = items_.first(size);
  }
  Item* data() const { return items_.data(); }
  std::size_t size() const { return items_.size(); }
  Item& operator[](std::size_t index) const { return items_.data()[index]; }
  void release() {
    const std::span<Item> old = std::exchange(items_, {});
    if (!old.empty()) munmap(old.data(), old.size_bytes());
  }

 private:
  std::span<Item> items_;
};

}  // namespace plybase
