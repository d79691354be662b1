#include <array>
#include <utility>

#include "schema/block_coding.h"
#include "schema/compression.h"
#include "schema/hash.h"

namespace plybase {
namespace {

using namespace block_coding;

// A cursor is kept for every so many classes.
constexpr std::size_t cursor_spacing = 16;

std::string take_column(std::string_view& data) {
  std::optional<std::string> column = take_frame(data, 32 * max_block_classes);
  require(column.has_value());
  return std::move(*column);
}

int little_endian(std::string_view bytes, std::size_t at, int size) {
  int value = 0;
  for (int i = 0; i < size; ++i) value |= static_cast<unsigned char>(bytes[at + i]) << (8 * i);
  return value;
}

}  // namespace

Block::Block(std::string_view data, const Rules& rules)
    : max_score_(rules.max_score()),
      keys_(take_column(data), rules.geometry()),
      outcome_column_(take_column(data)),
      packed_random_(data) {
  std::string_view rest = outcome_column_;
  palette_size_ = take_varint(rest);
  palette_start_ = outcome_column_.size() - rest.size();
  require(palette_size_ <= max_block_classes &&
          rest.size() == 2 * palette_size_ + size() * (palette_size_ <= 256 ? 1 : 2));
}

Values Block::minimax_values(std::size_t index) const {
  const int width = palette_size_ <= 256 ? 1 : 2;
  const std::size_t number =
      little_endian(outcome_column_, palette_start_ + 2 * palette_size_ + index * width, width);
  require(number < palette_size_);
  const int pair = little_endian(outcome_column_, palette_start_ + 2 * number, 2);
  const int score = (pair & 127) - (pair & 128);
  const int distance = pair >> 8;
  require(score >= -max_score_ && score <= max_score_ && distance <= max_cells);
  return {score, distance, std::nullopt};
}

Block::Cursor Block::advanced(Cursor cursor, std::size_t from, std::size_t to) const {
  // For each byte of kinds, how many round numbers and how many other chances it stands for.
  static constexpr auto tallies = [] {
    std::array<Cursor, 256> table{};
    for (unsigned kinds = 0; kinds < table.size(); ++kinds) {
      table[kinds] = {static_cast<unsigned>(count(kinds & 0b010101)),
                      static_cast<unsigned>(count(kinds & 0b001010))};
    }
    return table;
  }();
  const unsigned other_score_bytes = score_bytes(max_score_);
  for (std::size_t index = from; index < to; ++index) {
    const auto kinds = static_cast<unsigned char>(kinds_[index]);
    cursor.round += tallies[kinds].round;
    cursor.other += 2 * tallies[kinds].other + (kinds >> 5 & 1) * other_score_bytes;
  }
  return cursor;
}

void Block::unpack_random() {
  if (packed_random_.empty()) return;
  std::string_view data = packed_random_;
  kinds_ = take_column(data);
  round_numbers_ = take_column(data);
  other_numbers_ = data;
  require(kinds_.size() == size());
  cursors_.clear();
  Cursor cursor;
  for (std::size_t index = 0; index < size(); index += cursor_spacing) {
    cursors_.push_back(cursor);
    cursor = advanced(cursor, index, std::min(index + cursor_spacing, size()));
  }
  require(cursor.round == round_numbers_.size() && cursor.other == other_numbers_.size());
  std::string().swap(packed_random_);
}

Values Block::values(std::size_t index) {
  Values values = minimax_values(index);
  unpack_random();
  if (kinds_.empty()) return values;

  Cursor at = advanced(cursors_[index / cursor_spacing], index - index % cursor_spacing, index);
  unsigned kinds = static_cast<unsigned char>(kinds_[index]);
  const auto take_kind = [&] {
    const unsigned kind = std::exchange(kinds, kinds >> 2) & 3;
    require(kind <= Kind::other);
    return kind;
  };
  const auto take_round = [&] { return little_endian(round_numbers_, at.round++, 1); };
  const auto take_other = [&](int bytes) {
    return little_endian(other_numbers_, std::exchange(at.other, at.other + bytes), bytes);
  };
  const auto take_chance = [&] {
    const unsigned kind = take_kind();
    if (kind == Kind::zero) return 0;
    return kind == Kind::round ? take_round() * round_chance : take_other(2);
  };

  const int upset = take_chance();
  const int draw = take_chance();
  const int rest = chance_steps - upset - draw;
  require(rest >= 0);
  const int win = values.score > 0 ? rest : upset;
  const int loss = values.score > 0 ? upset : rest;
  const auto chance = [](int steps) { return static_cast<double>(steps) / chance_steps; };
  values.random = {chance(win), chance(draw), chance(loss), chance(win - loss)};
  if (max_score_ > 1) {
    const unsigned kind = take_kind();
    int steps = values.score * score_steps;
    if (kind == Kind::round) steps += (take_round() - round_score_bias) * round_score;
    if (kind == Kind::other) steps = take_other(score_bytes(max_score_)) - max_score_ * score_steps;
    values.random->score = static_cast<double>(steps) / score_steps;
  }
  require(kinds == 0);
  return values;
}

std::uint64_t Block::content_hash() {
  unpack_random();
  std::uint64_t hash = hash_bytes(outcome_column_, hash_bytes(keys_.bytes()));
  if (kinds_.empty()) return hash;
  for (const std::string* column : {&kinds_, &round_numbers_, &other_numbers_}) {
    hash = hash_bytes(*column, hash);
  }
  return hash;
}

}  // namespace plybase
