// The network of search/exact/nnue.h in floating point, which learns by stochastic gradient
// descent.
#pragma once

#include <cmath>
#include <cstring>
#include <optional>
#include <random>
#include <vector>

#include "search/exact/nnue.h"

namespace plybase {

struct Example {
  Position position;
  // The mover's moves and the opponent's.
  Position moves;
  float lead;
  // The logarithm of the nanoseconds that it takes to prove that the mover falls short of `aim`,
  // with so many discs to spare by the network's estimate. Nothing if the proof fails.
  std::optional<float> work;
  float spare;
  int aim;
};

class Learner {
 public:
  Learner(const Geometry& board, Patterns patterns)
      : board_(board),
        patterns_(std::move(patterns)),
        rows_(patterns_.first_row(patterns_.size())) {
    std::mt19937_64 random(board.cells());
    const auto scatter = [&](Row& row, float spread) {
      for (Quarter& quarter : row) {
        for (int i = 0; i < width; ++i)
          quarter[i] = std::normal_distribution<float>(0, spread)(random);
      }
    };
    for (Row& row : parts_) scatter(row, 0.03F);
    for (Row& row : moves_) scatter(row, 0.03F);
    scatter(stages_[0].lead, 0.1F);
    scatter(stages_[0].work, 0.03F);
    for (Quarter& quarter : stages_[0].sums) quarter += 0.3F;
    for (int empties = 0; empties <= Nnue::most_empties; ++empties) {
      stages_[empties] = stages_[0];
      stages_[empties].work_bias = 1.5F + 0.65F * static_cast<float>(empties);
    }
  }

  void learn(const Example& example, float rate) {
    const auto numbers = patterns_.rows_of(example.position.mover, example.position.opponent);
    Stage& stage = stages_[board_.empties(example.position)];
    Row sums = stage.sums;
    for_each_row(numbers, example.moves, [&](const Row& row, float /*pace*/) {
      for (int i = 0; i < quarters; ++i) sums[i] += row[i];
    });
    Row& by_aim = by_aim_[Nnue::aim_of(example.aim)];
    Row aimed;
    Row squares;
    Row aimed_squares;
    for (int i = 0; i < quarters; ++i) {
      aimed[i] = clipped(sums[i] + by_aim[i]);
      sums[i] = clipped(sums[i]);
      squares[i] = sums[i] * sums[i];
      aimed_squares[i] = aimed[i] * aimed[i];
    }
    const float lead_miss = dot(squares, stage.lead) + stage.lead_bias - example.lead / lead_scale;
    const float spare = example.spare / 16;
    const float work = dot(aimed_squares, stage.work) + stage.work_bias - stage.relief * spare;
    const float work_miss = work - example.work.value_or(work);
    lead_error_ += 1e-5F * (lead_miss * lead_miss - lead_error_);

    // Huber's loss, since a few examples are far off. The work's slope aims at its mean, and not at
    // that of its logarithm.
    const float lead_step = -rate * std::clamp(lead_miss, -1.0F, 1.0F);
    const float work_step = rate / 2 * (std::min(std::exp(-work_miss), 6.0F) - 1);
    Row steps;
    for (int i = 0; i < quarters; ++i) {
      const Quarter aimed_step = 2 * work_step * aimed[i] * stage.work[i];
      steps[i] = 2 * lead_step * sums[i] * stage.lead[i] + aimed_step;
      by_aim[i] += own_pace * aimed_step;
      stage.sums[i] += steps[i];
      stage.lead[i] += shared_pace * lead_step * squares[i];
      stage.work[i] += shared_pace * work_step * aimed_squares[i];
    }
    stage.lead_bias += lead_step;
    stage.work_bias += work_step;
    stage.relief -= work_step * spare;
    for_each_row(numbers, example.moves, [&](Row& row, float pace) {
      for (int i = 0; i < quarters; ++i) row[i] += pace * steps[i];
    });
  }

  void prefetch(Position position) const {
    for (const int row : patterns_.rows_of(position.mover, position.opponent)) {
      for (int i = 0; i < quarters; i += 2) __builtin_prefetch(&rows_[row][i]);
    }
  }

  // In discs, over the last examples.
  float lead_error() const { return lead_scale * std::sqrt(lead_error_); }

  void write(std::span<std::byte> file) const {
    Nnue::Weights weights{};
    for (int side = 0; side < 2; ++side) {
      for (int cell = 0; cell < board_.cells(); ++cell)
        weights.moves[side][cell] = rounded(moves_[side * max_cells + cell], Nnue::sum_unit);
    }
    for (int aim = 0; aim < Nnue::aims; ++aim)
      weights.by_aim[aim] = rounded(by_aim_[aim], Nnue::sum_unit);
    constexpr float last_unit = 4.0F * (1 << Nnue::output_shift) / Nnue::sum_unit / Nnue::sum_unit;
    for (int empties = 0; empties <= Nnue::most_empties; ++empties) {
      const Stage& stage = stages_[empties];
      weights.stages[empties] = {rounded(stage.sums, Nnue::sum_unit),
                                 rounded(stage.lead, last_unit * lead_scale * Nnue::unit),
                                 rounded(stage.work, last_unit * Nnue::work_unit)};
      for (std::int16_t& sum : weights.stages[empties].sums)
        sum = static_cast<std::int16_t>(sum - 128 * Patterns::images);
      weights.lead_bias[empties] = rounded(stage.lead_bias * lead_scale * Nnue::unit);
      weights.work_bias[empties] = rounded(stage.work_bias * Nnue::work_unit);
      weights.relief[empties] = rounded(stage.relief * Nnue::work_unit);
    }
    std::memcpy(file.data(), &weights, sizeof weights);
    for (int pattern = 0; pattern < patterns_.size(); ++pattern) {
      for (int number = patterns_.first_row(pattern); number < patterns_.first_row(pattern + 1);
           ++number) {
        Row row = rows_[number];
        for (const int part : parts_of(pattern, number)) {
          for (int i = 0; i < quarters; ++i) row[i] += parts_[part][i];
        }
        const Nnue::Row whole = rounded(row, Nnue::sum_unit);
        const auto byte = [&](int i) { return std::clamp(whole[i] + 128, 0, 255); };
        Nnue::PatternRow bytes;
        for (int i = 0; i < Nnue::hidden / 2; ++i)
          bytes[i] = byte(i) | byte(i + Nnue::hidden / 2) << 8;
        std::memcpy(&file[sizeof weights + number * sizeof bytes], &bytes, sizeof bytes);
      }
    }
  }

 private:
  static constexpr int quarters = Nnue::hidden / 8;
  static constexpr int width = 8;
  using Quarter [[gnu::vector_size(32)]] = float;
  struct alignas(64) Row : std::array<Quarter, quarters> {};
  struct Stage {
    Row sums;
    Row lead;
    Row work;
    float lead_bias;
    float work_bias;
    float relief;
  };
  static constexpr float lead_scale = 8;
  // A row that few examples share learns faster.
  static constexpr float own_pace = 2;
  static constexpr float shared_pace = 0.5F;
  static constexpr float part_pace = 0.3F;
  static constexpr float most_sum = float{Nnue::most_sum} / Nnue::sum_unit;
  // The numbers of a pattern's first four cells, and of the other five at most.
  static constexpr int first_part = 81;
  static constexpr int parts_of_pattern = first_part + 243;

  // Two smaller patterns learn along with each, and are added to it in the end. So a row that is
  // seldom seen knows what its relatives know.
  std::array<int, 2> parts_of(int pattern, int number) const {
    const unsigned own = number - patterns_.first_row(pattern);
    return {static_cast<int>(pattern * parts_of_pattern + own % first_part),
            static_cast<int>(pattern * parts_of_pattern + first_part + own / first_part)};
  }

  template <class Visit>
  PLYBASE_INLINE void for_each_row(const Patterns::Rows& numbers, Position moves, Visit visit) {
    for (int image = 0; image < Patterns::images; ++image) {
      visit(rows_[numbers[image]], own_pace);
      for (const int part : parts_of(patterns_.pattern_of(image), numbers[image]))
        visit(parts_[part], part_pace);
    }
    for (const int cell : Cells(moves.mover)) visit(moves_[cell], shared_pace);
    for (const int cell : Cells(moves.opponent)) visit(moves_[max_cells + cell], shared_pace);
  }

  static Quarter clipped(Quarter sums) {
    sums = sums > 0 ? sums : 0;
    return sums < most_sum ? sums : most_sum;
  }

  static float dot(const Row& a, const Row& b) {
    Quarter products{};
    for (int i = 0; i < quarters; ++i) products += a[i] * b[i];
    float total = 0;
    for (int i = 0; i < width; ++i) total += products[i];
    return total;
  }

  static std::int16_t rounded(float value) { return static_cast<std::int16_t>(std::lrint(value)); }
  static Nnue::Row rounded(const Row& row, float unit) {
    Nnue::Row result;
    for (int i = 0; i < Nnue::hidden; ++i) result[i] = rounded(unit * row[i / width][i % width]);
    return result;
  }

  const Geometry& board_;
  Patterns patterns_;
  std::vector<Row> rows_;
  std::vector<Row> parts_ = std::vector<Row>(patterns_.size() * parts_of_pattern);
  std::array<Row, 2 * max_cells> moves_{};
  std::array<Row, Nnue::aims> by_aim_{};
  std::array<Stage, Nnue::most_empties + 1> stages_{};
  float lead_error_ = 0;
};

}  // namespace plybase
