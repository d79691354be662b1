// Zeroed memory for the solvers' big tables, straight from the system.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "base/platform.h"

namespace plybase {

// For a stream of reads all over a large table. Far more lines can be on their way to the second
// cache than to the first.
inline void prefetch_far(const void* place) {
  __builtin_prefetch(place, 0, 2);
  // GCC drops the call of a function that does nothing but prefetch.
  asm volatile("");
}

template <class Item>
class LargeArray {
 public:
  LargeArray() = default;
  LargeArray(LargeArray&& other) noexcept : items_(std::exchange(other.items_, {})) {}
  LargeArray& operator=(LargeArray&&) = delete;
  ~LargeArray() { release(); }

  // Room for `size` items. What it had is lost if it must grow.
  void grow_and_discard(std::size_t size) {
    if (size <= items_.size()) return;
    release();
    items_ = {static_cast<Item*>(allocate_pages(size * sizeof(Item))), size};
  }
  // Gives the pages past the first `size` items back.
  void shrink(std::size_t size) {
    if (size == 0) return release();
    if (shrink_pages(items_.data(), items_.size_bytes(), size * sizeof(Item)))
      items_ = items_.first(size);
  }
  Item* data() const { return items_.data(); }
  std::size_t size() const { return items_.size(); }
  Item& operator[](std::size_t index) const { return items_.data()[index]; }
  void release() {
    const std::span<Item> old = std::exchange(items_, {});
    if (!old.empty()) free_pages(old.data(), old.size_bytes());
  }

 private:
  std::span<Item> items_;
};

// A large block comes straight from the system too. Its huge pages spare reads all over it most of
// their wait, and it goes back at once when it is freed.
template <class Item>
struct PageAllocator {
  using value_type = Item;
  static constexpr std::size_t least_items = (2 << 20) / sizeof(Item);

  PageAllocator() = default;
  template <class Other>
  explicit PageAllocator(const PageAllocator<Other>& /*other*/) {}

  Item* allocate(std::size_t items) {
    return items < least_items ? std::allocator<Item>().allocate(items)
                               : static_cast<Item*>(allocate_pages(items * sizeof(Item)));
  }
  void deallocate(Item* block, std::size_t items) {
    items < least_items ? std::allocator<Item>().deallocate(block, items)
                        : free_pages(block, items * sizeof(Item));
  }
  bool operator==(const PageAllocator&) const = default;
};

template <class Item>
using LargeVector = std::vector<Item, PageAllocator<Item>>;

}  // namespace plybase
