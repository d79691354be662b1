#include "base/units.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include <cmath>

#include "base/text.h"

namespace plybase {
namespace {

// The number scaled below 1000, a gap, and the prefix for its power of 1000.
std::string with_prefix(double number, std::string_view gap) {
  constexpr std::string_view prefixes = "kMGTP";
  if (number < 999.5)
    return fmt::format("{:.{}f}{}", number, gap.empty() && number < 9.95 ? 1 : 0, gap);
  std::size_t power = 0;
  for (number /= 1000; number >= 999.5 && power + 1 < prefixes.size(); ++power) number /= 1000;
  return fmt::format("{:.{}f}{}{}", number, number < 99.95 ? 1 : 0, gap, prefixes[power]);
}

}  // namespace

std::string byte_size(std::uint64_t bytes) {
  return with_prefix(static_cast<double>(bytes), " ") + "B";
}

std::string rough_count(double number) {
  return with_prefix(number, "");
}

std::optional<std::uint64_t> parse_byte_size(std::string_view text) {
  const std::string plain = replace_all(fold(text), " ", "");
  const std::size_t unit_at = std::min(plain.find_first_not_of("0123456789."), plain.size());
  const auto number = parse_real(plain.substr(0, unit_at));
  const std::string unit = plain.substr(unit_at);
  double scale = 1;
  if (!unit.empty() && unit != "b") {
    const std::size_t power = std::string_view("kmgt").find(unit[0]);
    const std::string rest = unit.substr(1);
    if (power == std::string_view::npos || !(rest.empty() || rest == "b" || rest == "ib")) {
      return std::nullopt;
    }
    scale = std::pow(rest == "b" ? 1000.0 : 1024.0, static_cast<double>(power + 1));
  }
  if (!number || *number * scale < 1 || *number * scale > 1e18) return std::nullopt;
  return static_cast<std::uint64_t>(*number * scale);
}

std::string duration(double seconds) {
  if (seconds < 59.5) return fmt::format("{:.{}f} s", seconds, seconds < 10 ? 2 : 0);
  const auto whole = std::llround(seconds);
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

std::uint64_t peak_memory() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
}

}  // namespace plybase
