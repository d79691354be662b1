// Small sets of cells, whose contents are read as numbers in base 3. Each number picks a row of a
// network's weights.
#pragma once

#include <algorithm>
#include <vector>

#include "games/position.h"
#include "search/exact/lanes.h"

namespace plybase {

class Patterns {
 public:
  // The images of a pattern under the board's symmetries share its rows. Each lists bits of a
  // board.
  using Image = std::vector<int>;
  using Pattern = std::vector<Image>;
  static constexpr int images = 32;
  using Rows = std::array<std::uint16_t, images>;

  // They have `images` images in all, or none.
  explicit Patterns(const std::vector<Pattern>& patterns) {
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

  int size() const { return static_cast<int>(first_rows_.size()) - 1; }
  int pattern_of(int image) const { return image * size() / images; }
  // Of the pattern after the last, it is the number of all rows.
  int first_row(int pattern) const { return first_rows_[pattern]; }

  PLYBASE_INLINE Rows rows_of(Bits own, Bits other) const {
    Numbers sums = of_empty_board_;
    for (const auto& by_byte : by_bytes_) {
      sums.low += by_byte[own & 255].low - by_byte[other & 255].low;
      sums.high += by_byte[own & 255].high - by_byte[other & 255].high;
      own >>= 8;
      other >>= 8;
    }
    return std::bit_cast<Rows>(sums);
  }

 private:
  using Half [[gnu::vector_size(32), gnu::aligned(32)]] = std::uint16_t;
  struct alignas(64) Numbers {
    Half low;
    Half high;
  };

  Numbers of_empty_board_{};
  std::vector<std::array<Numbers, 256>> by_bytes_;
  std::vector<int> first_rows_{0};
};

}  // namespace plybase
