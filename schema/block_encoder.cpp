#include <array>
#include <utility>

#include "schema/compression.h"
#include "schema/hash.h"
#include "schema/random_columns.h"

namespace plybase {
namespace {

constexpr std::size_t varint_bytes = 10;

class ColumnWriter {
 public:
  ColumnWriter(Repeats repeats, std::size_t likely_bytes) : repeats_(repeats) {
    block_.data.reserve(likely_bytes);
  }

  void append(std::string_view column) { append(column, compress_frame(column, repeats_)); }
  void append_uncompressed(std::string_view column) { append(column, column); }
  EncodedBlock take() { return std::move(block_); }

 private:
  void append(std::string_view column, std::string_view stored) {
    block_.content_hash = hash_bytes(column, block_.content_hash);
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
  block.append(column.bytes());
}

// A layer has few distinct pairs of score and distance, so they come from a palette.
void append_outcomes(const BlockContent& content, ColumnWriter& block) {
  std::array<std::uint16_t, (max_cells + 1) * std::size_t{256}> number_of_pair{};
  Column palette(2 * content.outcomes.size());
  std::uint16_t pairs = 0;
  for (const std::uint16_t pair : content.outcomes) {
    if (number_of_pair[pair] != 0) [[likely]]
      continue;
    palette.add(pair, 2);
    number_of_pair[pair] = ++pairs;
  }
  Column column(varint_bytes + 2 * (pairs + content.outcomes.size()));
  column.add_varint(pairs);
  column.add_all(palette.bytes());
  const std::size_t width = pairs <= 256 ? 1 : 2;
  for (const std::uint16_t pair : content.outcomes) column.add(number_of_pair[pair] - 1, width);
  block.append(column.bytes());
}

}  // namespace

EncodedBlock encode_block(const BlockContent& content, int max_score) {
  // The line games' columns are full of repeats, and those of Othello's disc counts are not.
  ColumnWriter block(max_score > 1 ? Repeats::few : Repeats::many, 8 * content.keys.size());
  append_keys(content, block);
  append_outcomes(content, block);
  if (!content.wins.empty()) {
    const RandomColumns random = random_columns(content, max_score);
    block.append(random.kinds.bytes());
    block.append(random.round_numbers.bytes());
    block.append_uncompressed(random.other_numbers.bytes());
  }
  return block.take();
}

}  // namespace plybase
