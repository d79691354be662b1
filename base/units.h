// Sizes and times, for people.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace plybase {

// "5.6 MB", in powers of 1000.
std::string byte_size(std::uint64_t bytes);
// "500M", "1.5 GB", "2GiB". K, M, G and T alone are powers of 1024, as in other tools.
std::optional<std::uint64_t> parse_byte_size(std::string_view text);
// "0.31 s", "2 min 05 s".
std::string duration(double seconds);
// "12.3M".
std::string rough_count(double number);

inline double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::uint64_t peak_memory();

}  // namespace plybase
