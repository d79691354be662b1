// A block of the packed layout: some thousand consecutive classes, column by column under zstd.
// docs/file-format.md has the byte layout.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "schema/format.h"
#include "schema/key_column.h"

namespace plybase {

// Chances are whole multiples of 1/60480 and random_score of 1/720, so that halves, thirds, fifths
// and most other fractions of an endgame stay exact.
constexpr int chance_steps = 60480;
constexpr int score_steps = 720;

struct BlockSlice {
  Bits occupied = 0;
  std::uint32_t classes = 0;
};

// A column for each field, so that the loops over them work on whole vectors.
struct BlockContent {
  std::vector<BlockSlice> slices;
  // The others have an item for each class, but the last three none in a block without random play.
  std::vector<Bits> keys;
  // The score in the low byte, and the distance in the high one.
  std::vector<std::uint16_t> outcomes;
  std::vector<std::uint16_t> wins;
  std::vector<std::uint16_t> draws;
  std::vector<std::int32_t> random_scores;

  auto class_columns() { return std::tie(keys, outcomes, wins, draws, random_scores); }
  void resize(std::size_t classes, bool with_random) {
    keys.resize(classes);
    outcomes.resize(classes);
    wins.resize(with_random ? classes : 0);
    draws.resize(wins.size());
    random_scores.resize(wins.size());
  }

  // It joins the last slice if it is more of that.
  void add_slice(BlockSlice slice) {
    if (slices.empty() || slices.back().occupied != slice.occupied)
      slices.push_back({slice.occupied});
    slices.back().classes += slice.classes;
  }

  void append(const BlockContent& more) {
    for (const BlockSlice& slice : more.slices) add_slice(slice);
    const auto extend = [](auto& column, const auto& items) {
      column.insert(column.end(), items.begin(), items.end());
    };
    extend(keys, more.keys);
    extend(outcomes, more.outcomes);
    extend(wins, more.wins);
    extend(draws, more.draws);
    extend(random_scores, more.random_scores);
  }

  void set_minimax(std::size_t index, int score, int distance) {
    outcomes[index] = static_cast<std::uint16_t>((score & 255) | distance << 8);
  }
  void set_random(std::size_t index, float win, float loss, float score) {
    // Adding a half to a positive number and truncating is the rounding that vectorises everywhere.
    const auto nearest = [](float steps, int bias) {
      return static_cast<int>(steps + (static_cast<float>(bias) + 0.5F)) - bias;
    };
    const int draw = std::max(nearest((1 - win - loss) * chance_steps, 1), 0);
    draws[index] = static_cast<std::uint16_t>(draw);
    wins[index] =
        static_cast<std::uint16_t>(std::min(nearest(win * chance_steps, 0), chance_steps - draw));
    random_scores[index] = nearest(score * score_steps, max_cells * score_steps);
  }
};

struct EncodedBlock {
  std::string data;
  // Of the columns before compression, so the same for any version of zstd.
  std::uint64_t content_hash = 0;
};

// `max_score` is the game's. Where it is 1, random_score is the chance to win less the chance to
// lose, and is not stored.
EncodedBlock encode_block(const BlockContent& content, int max_score);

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
