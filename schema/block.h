// A block of the packed layout: some thousand consecutive classes, column by column under zstd.
// docs/file-format.md has the byte layout.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "schema/format.h"
#include "schema/key_column.h"

namespace plybase {

// Chances are whole multiples of 1/60480 and random_score of 1/720, so that halves, thirds, fifths
// and most other fractions of an endgame stay exact.
constexpr int chance_steps = 60480;
constexpr int score_steps = 720;

struct PackedValues {
  std::int8_t score = 0;
  std::uint8_t distance = 0;
  std::uint16_t win = 0;
  std::uint16_t draw = 0;
  std::int32_t random_score = 0;

  void round_random(float exact_win, float exact_loss, float exact_score) {
    // Adding a half to a positive number and truncating is the rounding that vectorises everywhere.
    const auto nearest = [](float steps, int bias) {
      return static_cast<int>(steps + (static_cast<float>(bias) + 0.5F)) - bias;
    };
    const int draws = std::max(nearest((1 - exact_win - exact_loss) * chance_steps, 1), 0);
    draw = static_cast<std::uint16_t>(draws);
    win = static_cast<std::uint16_t>(
        std::min(nearest(exact_win * chance_steps, 0), chance_steps - draws));
    random_score = nearest(exact_score * score_steps, max_cells * score_steps);
  }
  bool operator==(const PackedValues&) const = default;
};

struct BlockSlice {
  Bits occupied = 0;
  std::uint32_t classes = 0;
};

struct BlockContent {
  std::vector<BlockSlice> slices;
  // These two have an item for each class.
  std::vector<Bits> keys;
  std::vector<PackedValues> values;

  // It joins the last slice if it is more of that.
  void add_slice(BlockSlice slice) {
    if (slices.empty() || slices.back().occupied != slice.occupied)
      slices.push_back({slice.occupied});
    slices.back().classes += slice.classes;
  }
};

struct EncodedBlock {
  std::string data;
  // Of the columns before compression, so the same for any version of zstd.
  std::uint64_t content_hash = 0;
};

// `max_score` is the game's. Where it is 1, random_score is the chance to win less the chance to
// lose, and is not stored.
EncodedBlock encode_block(const BlockContent& content, int max_score, bool with_random);

// Unpacks the random-play columns only when they are asked for. Safe on any bytes: all of it throws
// BadBlock for data that no encoder wrote.
class Block {
 public:
  Block(std::string_view data, const Rules& rules);

  std::size_t size() const { return keys_.size(); }
  const KeyColumn& keys() const { return keys_; }
  bool has_random_values() const { return !packed_random_.empty() || !kinds_.empty(); }
  Values minimax_values(std::size_t index) const;
  // Has no random-play values if the block has none.
  Values values(std::size_t index);
  std::uint64_t content_hash();
  // At the most, once all is unpacked.
  std::size_t bytes_held() const {
    constexpr std::size_t random_bytes_per_class = 10;
    return keys_.bytes_held() + outcome_column_.capacity() +
           (has_random_values() ? size() * random_bytes_per_class : 0);
  }

 private:
  // Where a class's numbers begin in `round_numbers_` and in `other_numbers_`.
  struct Cursor {
    std::uint32_t round = 0;
    std::uint32_t other = 0;
  };

  void unpack_random();
  Cursor advanced(Cursor cursor, std::size_t from, std::size_t to) const;

  int max_score_;
  KeyColumn keys_;
  std::string outcome_column_;
  std::size_t palette_size_ = 0;
  std::size_t palette_start_ = 0;
  // Still compressed, until unpack_random() moves it to the members below.
  std::string packed_random_;
  std::string kinds_;
  std::string round_numbers_;
  std::string other_numbers_;
  std::vector<Cursor> cursors_;
};

}  // namespace plybase
