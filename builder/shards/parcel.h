// Plain structs in a row of bytes, for checkpoints and for messages between ranks.
#pragma once

#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/errors.h"

namespace plybase {

template <class Item>
std::string_view bytes_of(std::span<const Item> items) {
  static_assert(std::is_trivially_copyable_v<Item>);
  return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

class Parcel {
 public:
  template <class Item>
  Parcel& put(const Item& item) {
    bytes_ += bytes_of<Item>({&item, 1});
    return *this;
  }
  Parcel& put_text(std::string_view text) {
    put<std::uint64_t>(text.size()).bytes_ += text;
    return *this;
  }
  template <class Item>
  Parcel& put_all(std::span<const Item> items) {
    return put_text(bytes_of(items));
  }
  std::string take() { return std::move(bytes_); }

 private:
  std::string bytes_;
};

class ParcelReader {
 public:
  explicit ParcelReader(std::string_view bytes) : rest_(bytes) {}

  bool has_more() const { return !rest_.empty(); }
  template <class Item>
  Item get() {
    Item item;
    std::memcpy(&item, next(sizeof item).data(), sizeof item);
    return item;
  }
  std::string_view get_text() { return next(get<std::uint64_t>()); }
  template <class Item>
  void append_all(std::vector<Item>& items) {
    const std::string_view bytes = get_text();
    const std::size_t before = items.size();
    items.resize(before + bytes.size() / sizeof(Item));
    if (!bytes.empty()) std::memcpy(&items[before], bytes.data(), bytes.size());
  }

 private:
  std::string_view next(std::size_t bytes) {
    ensure(bytes <= rest_.size(), "a message or a checkpoint is cut short");
    return std::exchange(rest_, rest_.substr(bytes)).substr(0, bytes);
  }

  std::string_view rest_;
};

}  // namespace plybase
