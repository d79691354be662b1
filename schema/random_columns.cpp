// The numbers are sorted into kinds a vector at a time, and only then written one by one.
#include "schema/random_columns.h"

#include <array>
#include <bit>

#include "schema/block_coding.h"

namespace plybase {
namespace {

constexpr std::size_t column_lanes = 8;
constexpr std::size_t classes_per_stretch = 256;
using Numbers [[gnu::vector_size(2 * column_lanes)]] = std::uint16_t;
using Bytes [[gnu::vector_size(column_lanes)]] = std::uint8_t;
using SignedNumbers [[gnu::vector_size(2 * column_lanes)]] = std::int16_t;

template <class Item>
std::array<Item, column_lanes> lanes_from(const std::vector<Item>& column, std::size_t first) {
  std::array<Item, column_lanes> items{};
  if (first + column_lanes <= column.size()) {
    std::memcpy(items.data(), &column[first], sizeof items);
  } else {
    std::copy(&column[first], column.data() + column.size(), items.begin());
  }
  return items;
}

// A round number is a multiple of `step` that fits a byte. Each flag is a lane of ones or of zeros.
struct SortedNumbers {
  SortedNumbers(Numbers numbers, std::uint16_t zero, std::uint16_t step)
      : steps(numbers / step % 256),
        is_other(steps * step != numbers),
        is_round(~is_other & (numbers != zero)) {}

  Numbers kinds() const {
    return (is_round & std::uint16_t{block_coding::round}) |
           (is_other & std::uint16_t{block_coding::other});
  }

  Numbers steps;
  Numbers is_other;
  Numbers is_round;
};

// For each class of a stretch, up to four bytes, and how many of them count.
struct Fields {
  void set(std::size_t first, Numbers low, Numbers high, Numbers some_bytes) {
    const std::array<Numbers, 2> joined = {
        __builtin_shufflevector(low, high, 0, 8, 1, 9, 2, 10, 3, 11),
        __builtin_shufflevector(low, high, 4, 12, 5, 13, 6, 14, 7, 15)};
    std::memcpy(&values[first], &joined, sizeof joined);
    std::memcpy(&bytes[first], &some_bytes, sizeof some_bytes);
  }

  std::array<std::uint32_t, classes_per_stretch> values;
  std::array<std::uint16_t, classes_per_stretch> bytes;
};

struct Stretch {
  void sort(const BlockContent& content, std::size_t first, std::size_t place, int max_score) {
    constexpr std::uint16_t no_surprise =
        block_coding::round_score_bias * block_coding::round_score;
    const auto scores = std::bit_cast<SignedNumbers>(lanes_from(content.outcomes, first)) << 8 >> 8;
    const auto wins = std::bit_cast<Numbers>(lanes_from(content.wins, first));
    const auto draws = std::bit_cast<Numbers>(lanes_from(content.draws, first));
    const Numbers upsets = scores > 0 ? chance_steps - wins - draws : wins;
    const auto random_scores = lanes_from(content.random_scores, first);
    Numbers surprises = Numbers{} + no_surprise;
    for (std::size_t i = 0; i < (max_score > 1 ? column_lanes : 0); ++i)
      surprises[i] =
          std::min<unsigned>(random_scores[i] - scores[i] * score_steps + no_surprise, UINT16_MAX);

    const SortedNumbers upset(upsets, 0, block_coding::round_chance);
    const SortedNumbers draw(draws, 0, block_coding::round_chance);
    const SortedNumbers score(surprises, no_surprise, block_coding::round_score);
    const auto some_kinds =
        __builtin_convertvector(upset.kinds() | draw.kinds() << 2 | score.kinds() << 4, Bytes);
    std::memcpy(&kinds[place], &some_kinds, sizeof some_kinds);
    // A number of another kind leaves no gap.
    const Numbers after_upset = draw.is_round != 0 ? draw.steps | score.steps << 8 : score.steps;
    round_numbers.set(place, upset.is_round != 0 ? upset.steps | after_upset << 8 : after_upset,
                      score.steps, -(upset.is_round + draw.is_round + score.is_round));
    other_chances.set(place, upset.is_other != 0 ? upsets : draws, draws,
                      (upset.is_other & 2) + (draw.is_other & 2));
    const Numbers some_bytes =
        score.is_other & static_cast<std::uint16_t>(block_coding::score_bytes(max_score));
    std::memcpy(&other_score_bytes[place], &some_bytes, sizeof some_bytes);
  }

  std::array<char, classes_per_stretch> kinds;
  Fields round_numbers;
  Fields other_chances;
  std::array<std::uint16_t, classes_per_stretch> other_score_bytes;
};

}  // namespace

RandomColumns random_columns(const BlockContent& content, int max_score) {
  const std::size_t size = content.wins.size();
  Column kinds(size);
  Column round_numbers(3 * size);
  Column other_numbers(7 * size);
  Stretch stretch;
  for (std::size_t first = 0; first < size; first += classes_per_stretch) {
    const std::size_t classes = std::min(classes_per_stretch, size - first);
    for (std::size_t i = 0; i < classes; i += column_lanes)
      stretch.sort(content, first + i, i, max_score);
    const std::int32_t* random_scores = &content.random_scores[first];
    kinds.add_all({stretch.kinds.data(), classes});
    for (std::size_t i = 0; i < classes; ++i) {
      round_numbers.add(stretch.round_numbers.values[i], stretch.round_numbers.bytes[i]);
      other_numbers.add(stretch.other_chances.values[i], stretch.other_chances.bytes[i]);
      other_numbers.add(random_scores[i] + max_score * score_steps, stretch.other_score_bytes[i]);
    }
  }
  return {std::move(kinds), std::move(round_numbers), std::move(other_numbers)};
}

}  // namespace plybase
