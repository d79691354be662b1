#include <array>
#include <cstring>
#include <memory>
#include <utility>

#include "schema/block_coding.h"
#include "schema/compression.h"
#include "schema/hash.h"

namespace plybase {
namespace {

using namespace block_coding;

// Bytes written through a bare pointer, into room that was reserved for the worst case.
class Column {
 public:
  explicit Column(std::size_t most_bytes) : bytes_(new char[most_bytes + 8]), end_(bytes_.get()) {}

  // Writes either way and only then decides whether it counts, which needs no branch.
  void add(std::uint32_t value, std::size_t bytes) {
    std::memcpy(end_, &value, sizeof value);
    end_ += bytes;
  }
  void add_varint(std::uint64_t value) {
    for (; value >= 128; value >>= 7) *end_++ = static_cast<char>(value | 128);
    *end_++ = static_cast<char>(value);
  }
  std::string_view bytes() const { return {bytes_.get(), end_}; }

 private:
  std::unique_ptr<char[]> bytes_;  // NOLINT(modernize-avoid-c-arrays): a vector would zero it first
  char* end_;
};

constexpr std::size_t varint_bytes = 10;

class ColumnWriter {
 public:
  explicit ColumnWriter(Repeats repeats) : repeats_(repeats) {}

  void append(const Column& column) { append(column, compress_frame(column.bytes(), repeats_)); }
  void append_uncompressed(const Column& column) { append(column, column.bytes()); }
  EncodedBlock take() { return std::move(block_); }

 private:
  void append(const Column& column, std::string_view stored) {
    block_.content_hash = hash_bytes(column.bytes(), block_.content_hash);
    block_.data += stored;
  }

  Repeats repeats_;
  EncodedBlock block_;
};

void append_keys(const BlockContent& content, ColumnWriter& block) {
  Column column((1 + 2 * content.slices.size() + content.keys.size()) * varint_bytes);
  column.add_varint(content.slices.size());
  const Bits* key = content.keys.data();
  Bits previous_slice = 0;
  for (const BlockSlice& slice : content.slices) {
    column.add_varint(slice.occupied - std::exchange(previous_slice, slice.occupied));
    column.add_varint(slice.classes);
    Bits previous = 0;
    for (const Bits* end = key + slice.classes; key != end; ++key) {
      column.add_varint(*key - std::exchange(previous, *key));
    }
  }
  block.append(column);
}

// A layer has few distinct pairs of score and distance, so they come from a palette.
void append_outcomes(const BlockContent& content, ColumnWriter& block) {
  const auto pair_of = [](const PackedValues& values) {
    return static_cast<std::uint16_t>(static_cast<std::uint8_t>(values.score) | values.distance
                                                                                    << 8);
  };
  std::array<std::uint16_t, (max_cells + 1) * std::size_t{256}> number_of_pair{};
  std::vector<std::uint16_t> palette;
  for (const PackedValues& values : content.values) {
    std::uint16_t& number = number_of_pair[pair_of(values)];
    if (number != 0) continue;
    palette.push_back(pair_of(values));
    number = static_cast<std::uint16_t>(palette.size());
  }
  Column column(varint_bytes + 2 * (palette.size() + content.values.size()));
  column.add_varint(palette.size());
  for (const std::uint16_t pair : palette) column.add(pair, 2);
  const std::size_t width = palette.size() <= 256 ? 1 : 2;
  for (const PackedValues& values : content.values) {
    column.add(number_of_pair[pair_of(values)] - 1, width);
  }
  block.append(column);
}

void append_random(const BlockContent& content, int max_score, ColumnWriter& block) {
  const std::size_t size = content.values.size();
  Column kinds(size);
  Column round_numbers(3 * size);
  Column other_numbers(7 * size);
  const auto add = [&](bool is_not_zero, bool is_round, unsigned as_round, unsigned as_other,
                       std::size_t bytes) {
    const unsigned round_count =
        static_cast<unsigned>(is_not_zero) & static_cast<unsigned>(is_round);
    const auto other_count = static_cast<unsigned>(!is_round);
    round_numbers.add(as_round, round_count);
    other_numbers.add(as_other, other_count * bytes);
    return round_count * Kind::round + other_count * Kind::other;
  };
  const auto add_chance = [&](unsigned chance) {
    return add(chance != 0, chance % round_chance == 0, chance / round_chance, chance, 2);
  };
  const std::size_t other_score_bytes = score_bytes(max_score);
  for (const PackedValues values : content.values) {
    const unsigned wins = values.score > 0 ? ~0U : 0;
    const unsigned loss = chance_steps - values.win - values.draw;
    unsigned kind = add_chance((loss & wins) | (values.win & ~wins));
    kind |= add_chance(values.draw) << 2;
    if (max_score > 1) {
      const int surprise = values.random_score - values.score * score_steps;
      const auto biased = static_cast<unsigned>(surprise + round_score_bias * round_score);
      // A multiple of the step, and within one byte.
      const bool is_round = (biased / round_score % 256) * round_score == biased;
      kind |= add(surprise != 0, is_round, biased / round_score,
                  values.random_score + max_score * score_steps, other_score_bytes)
              << 4;
    }
    kinds.add(kind, 1);
  }
  block.append(kinds);
  block.append(round_numbers);
  block.append_uncompressed(other_numbers);
}

}  // namespace

EncodedBlock encode_block(const BlockContent& content, int max_score, bool with_random) {
  // The line games' columns are full of repeats, and those of Othello's disc counts are not.
  ColumnWriter block(max_score > 1 ? Repeats::few : Repeats::many);
  append_keys(content, block);
  append_outcomes(content, block);
  if (with_random) append_random(content, max_score, block);
  return block.take();
}

}  // namespace plybase
