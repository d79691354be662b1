#include "search/exact/patterns.h"

#include <algorithm>

namespace plybase {

Patterns::Patterns(const std::vector<Pattern>& patterns) {
  std::array<Rows, max_cells> digits{};
  Rows empty{};
  int bits = 0;
  for (int lane = 0; const Pattern& pattern : patterns) {
    int power = 1;
    for (const Image& image : pattern) {
      power = 1;
      for (const int place : image) {
        digits[place][lane] = power;
        power *= 3;
        bits = std::max(bits, place + 1);
      }
      empty[lane++] = first_rows_.back() + power / 2;
    }
    first_rows_.push_back(first_rows_.back() + power);
  }
  of_empty_board_ = std::bit_cast<Numbers>(empty);
  for (int first = 0; first < bits; first += 8) {
    auto& by_byte = by_bytes_.emplace_back();
    for (unsigned byte = 1; byte < by_byte.size(); ++byte) {
      const auto lowest = std::bit_cast<Numbers>(digits[first + std::countr_zero(byte)]);
      const Numbers& rest = by_byte[byte & (byte - 1)];
      by_byte[byte] = {rest.low + lowest.low, rest.high + lowest.high};
    }
  }
}

}  // namespace plybase
