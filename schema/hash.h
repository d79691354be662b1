// XXH3, the hash behind every checksum and digest.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace plybase {

static_assert(std::endian::native == std::endian::little, "the format is little-endian");

std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed = 0);

// Hashes a sequence of fields: a number as 8 bytes, a text as its length and then its bytes.
class Hasher {
 public:
  Hasher& number(std::uint64_t value) {
    bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    return *this;
  }
  Hasher& real(double value) { return number(std::bit_cast<std::uint64_t>(value)); }
  Hasher& text(std::string_view value) {
    number(value.size());
    bytes_ += value;
    return *this;
  }
  void clear() { bytes_.clear(); }
  std::uint64_t result(std::uint64_t seed = 0) const { return hash_bytes(bytes_, seed); }
  // The 128-bit hash as 32 hexadecimal digits.
  std::string wide_result() const;

 private:
  std::string bytes_;
};

// Extends the hash of a sequence by the hash of its next item.
inline std::uint64_t chain(std::uint64_t so_far, std::uint64_t item) {
  return hash_bytes({reinterpret_cast<const char*>(&item), sizeof item}, so_far);
}

}  // namespace plybase
