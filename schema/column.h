// A column of a block while it is written.
#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>

namespace plybase {

// Bytes written through a bare pointer, into room that was reserved for the worst case.
class Column {
 public:
  explicit Column(std::size_t most_bytes) : bytes_(new char[most_bytes + 8]), end_(bytes_.get()) {}

  // Writes either way and only then decides whether it counts, which needs no branch.
  void add(std::uint32_t value, std::size_t bytes) {
    std::memcpy(end_, &value, sizeof value);
    end_ += bytes;
  }
  void add_all(std::string_view bytes) { end_ += bytes.copy(end_, bytes.size()); }
  void add_varint(std::uint64_t value) {
    for (; value >= 128; value >>= 7) [[unlikely]] {
        *end_++ = static_cast<char>(value | 128);
      }
    *end_++ = static_cast<char>(value);
  }
  std::string_view bytes() const { return {bytes_.get(), end_}; }

 private:
  std::unique_ptr<char[]> bytes_;  // NOLINT(modernize-avoid-c-arrays): a vector would zero it first
  char* end_;
};

}  // namespace plybase
