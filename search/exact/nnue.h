// A small NNUE that estimates an Othello position, to order moves. No exact value depends on it.
//
// Each pattern, each cell that a side can play, and the number of empty cells pick a row of
// weights. The rows are added, and the squares of the positive sums are weighed by a last row, for
// the lead. The work is found in the same way, with one more row for the lead that is aimed at.
#pragma once

#include <algorithm>
#include <cstring>
#include <span>

#include "games/geometry.h"
#include "search/exact/patterns.h"

namespace plybase {

class Nnue {
 public:
  static constexpr int hidden = 32;
  // A lead counts in such parts of a disc, and work in such parts of its natural logarithm.
  static constexpr int unit = 16;
  static constexpr int work_unit = 64;
  static constexpr int most_empties = 34;
  // A sum counts in such parts, and is cut off at `most_sum`.
  static constexpr int sum_unit = 64;
  static constexpr int most_sum = 255;
  static constexpr int output_shift = 12;

  static constexpr int aims = 32;

  // Leads that are near each other share a row.
  PLYBASE_INLINE static int aim_of(int lead) {
    return std::clamp(aims / 2 + (lead >> 6), 0, aims - 1);
  }

  struct Estimate {
    // The mover's, at the end of the game.
    int lead;
    // Of a proof that the mover falls short of the aim, with no discs to spare.
    int work;
  };

  // A file of weights is these and then the patterns' rows, all in little-endian words.
  using Row = std::array<std::int16_t, hidden>;
  struct Stage {
    Row sums;
    Row lead;
    Row work;
  };
  struct alignas(64) Weights {
    // By side and cell. The last of each is 0, for no cell.
    std::array<std::array<Row, max_cells + 1>, 2> moves;
    std::array<Stage, most_empties + 1> stages;
    // Only the work depends on these.
    std::array<Row, aims> by_aim;
    // By the number of empty cells.
    std::array<std::int16_t, 64> lead_bias;
    std::array<std::int16_t, 64> work_bias;
    // How much less work the proof takes for each 16 discs that it has to spare.
    std::array<std::int16_t, 64> relief;
  };
  // A byte for each weight, which is 128 too large. The low bytes are the first half of a Row.
  using PatternRow = std::array<std::uint16_t, hidden / 2>;

  // `weights` is empty for a board that has none, and must outlive the network.
  Nnue(Patterns patterns, std::span<const std::byte> weights)
      : patterns_(std::move(patterns)),
        weights_(weights.size() == bytes_of(patterns_)
                     ? reinterpret_cast<const Weights*>(weights.data())
                     : nullptr) {}

  static std::size_t bytes_of(const Patterns& patterns) {
    return sizeof(Weights) + patterns.first_row(patterns.size()) * sizeof(PatternRow);
  }

  bool exists() const { return weights_ != nullptr; }
  PLYBASE_INLINE int relief(int empties) const { return weights_->relief[empties]; }

  // `moves` are the mover's, and `replies` those that the opponent would have.
  PLYBASE_INLINE Estimate estimate(Bits own, Bits other, Bits moves, Bits replies, int empties,
                                   int aim) const {
    const Stage& stage = weights_->stages[empties];
    Sums sums = pattern_sums(own, other);
    add(stage.sums, sums);
    // Four at a time, since the end of a loop is what costs.
    do {
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i, moves &= moves - 1, replies &= replies - 1) {
        add(weights_->moves[0][std::countr_zero(moves)], sums);
        add(weights_->moves[1][std::countr_zero(replies)], sums);
      }
    } while ((moves | replies) != 0);
    const int lead = output(sums, stage.lead) + weights_->lead_bias[empties];
    add(weights_->by_aim[aim_of(aim)], sums);
    return {lead, output(sums, stage.work) + weights_->work_bias[empties]};
  }

 private:
  using Part [[gnu::vector_size(32)]] = std::uint16_t;
  using SignedPart [[gnu::vector_size(32)]] = std::int16_t;
  using Sums = std::array<Part, 2>;

  PLYBASE_INLINE static void add(const Row& row, Sums& sums) {
    for (int half = 0; half < 2; ++half) {
      Part part;
      std::memcpy(&part, &row[half * hidden / 2], sizeof part);
      sums[half] += part;
    }
  }

  PLYBASE_INLINE static int output(Sums sums, const Row& last) {
    for (Part& part : sums) {
      auto sum = SignedPart(part);
      sum = sum > 0 ? sum : 0;
      part = Part(sum < most_sum ? sum : most_sum);
      part = part * part >> 2;
    }
    const auto squares = std::bit_cast<Row>(sums);
    int total = 0;
    for (int i = 0; i < hidden; ++i) total += squares[i] * last[i];
    return total >> output_shift;
  }

  // The low bytes' sums are what the high bytes leave of the whole words' sums.
  PLYBASE_INLINE Sums pattern_sums(Bits own, Bits other) const {
    const Patterns::Rows numbers = patterns_.rows_of(own, other);
    const auto* rows = reinterpret_cast<const PatternRow*>(weights_ + 1);
    Part words{};
    Part high{};
#pragma GCC unroll 8
    for (int first = 0; first < Patterns::images; first += 4) {
      std::array<Part, 4> parts;
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i) std::memcpy(&parts[i], &rows[numbers[first + i]], sizeof(Part));
      words += (parts[0] + parts[1]) + (parts[2] + parts[3]);
      high += ((parts[0] >> 8) + (parts[1] >> 8)) + ((parts[2] >> 8) + (parts[3] >> 8));
    }
    return {words - (high << 8), high};
  }

  Patterns patterns_;
  const Weights* weights_;
};

// What scripts/fit_network has fitted to this board, or nothing.
std::span<const std::byte> fitted_weights(const Geometry& board);

}  // namespace plybase
