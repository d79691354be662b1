// A small NNUE-style network, which is summed anew for each position, and estimates a position, to
// order moves. No exact value depends on it.
//
// Its inputs are four sets of cells and the number of empty cells. Each picks a row of weights, the
// rows are added, and the sums that are positive are weighed by one of two last rows, by the
// parity.
#pragma once

#include <array>
#include <cstring>
#include <span>
#include <string_view>

#include "games/position.h"
#include "search/exact/lanes.h"

namespace plybase {

class Nnue {
 public:
  static constexpr int hidden = 64;
  // An estimate counts in such parts of a point.
  static constexpr int unit = 16;
  using Inputs = std::array<Bits, 4>;

  // The network that scripts/fit_network.py has fitted to this board, if there is one.
  static Nnue fitted_to(std::string_view board);

  Nnue() = default;
  // Rows for each of `places` cells of each set, for each number of empty cells, and the last two.
  explicit Nnue(std::span<const std::int16_t> weights)
      : weights_(weights.data()), places_((static_cast<int>(weights.size()) / hidden - 2) / 5) {}

  bool exists() const { return weights_ != nullptr; }

  PLYBASE_INLINE int estimate(const Inputs& inputs, int empties) const {
    Sums sums{};
    add(4 * places_ + empties, sums);
    for (int set = 0; set < 4; ++set) {
      for (const int place : Cells(inputs[set])) add(set * places_ + place, sums);
    }
    std::array<std::int16_t, hidden> plain;
    std::memcpy(plain.data(), sums.data(), sizeof plain);
    const std::int16_t* last = weights_ + (5 * places_ + empties % 2) * hidden;
    int total = 0;
    for (int i = 0; i < hidden; ++i)
      total += static_cast<std::int16_t>(plain[i] > 0 ? plain[i] : 0) * last[i];
    return total >> 12;
  }

 private:
  using Part [[gnu::vector_size(32)]] = std::int16_t;
  using Sums = std::array<Part, hidden / 16>;

  PLYBASE_INLINE void add(int row, Sums& sums) const {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < sums.size(); ++i) {
      Part part;
      std::memcpy(&part, weights_ + row * hidden + 16 * i, sizeof part);
      sums[i] += part;
    }
  }

  const std::int16_t* weights_ = nullptr;
  int places_ = 0;
};

}  // namespace plybase
