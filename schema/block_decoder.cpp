#include <array>
#include <span>
#include <utility>

#include "schema/block_coding.h"
#include "schema/compression.h"
#include "schema/hash.h"

namespace plybase {
namespace {

using namespace block_coding;

// A cursor is kept for every so many classes.
constexpr std::size_t cursor_spacing = 16;

void require(bool condition) {
  if (!condition) throw Block::BadBlock();
}

std::string take_column(std::string_view& data) {
  std::optional<std::string> column = take_frame(data, 32 * max_block_classes);
  require(column.has_value());
  return std::move(*column);
}

inline std::uint64_t take_varint(std::string_view& bytes) {
  std::uint64_t value = 0;
  for (int shift = 0;; shift += 7) {
    require(!bytes.empty() && shift < 64);
    const auto byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    value |= std::uint64_t{byte & 127U} << shift;
    if (byte < 128) return value;
  }
}

int little_endian(std::string_view bytes, std::size_t at, int size) {
  int value = 0;
  for (int i = 0; i < size; ++i) value |= static_cast<unsigned char>(bytes[at + i]) << (8 * i);
  return value;
}

}  // namespace

Position position_in_slice(Bits occupied, Bits key) {
  Bits mover = 0;
  for (const int cell : Cells(occupied)) {
    mover |= (key & 1) << cell;
    key >>= 1;
  }
  return {mover, occupied ^ mover};
}

Bits key_in_slice(Position position) {
  Bits key = 0;
  int place = 0;
  for (const int cell : Cells(position.occupied())) key |= (position.mover >> cell & 1) << place++;
  return key;
}

Block::Block(std::string_view data, const Rules& rules) : max_score_(rules.max_score()) {
  key_column_ = take_column(data);
  outcome_column_ = take_column(data);
  packed_random_ = data;
  read_keys(key_column_, rules.geometry());
  check_outcomes();
}

void Block::read_keys(std::string_view column, const Geometry& board) {
  Bits occupied = 0;
  const std::uint64_t slices = take_varint(column);
  require(slices > 0);
  for (std::uint64_t slice = 0; slice < slices; ++slice) {
    const Bits next = occupied + take_varint(column);
    require(next <= board.all() &&
            (slice == 0 || (next > occupied && count(next) == count(occupied))));
    occupied = next;
    const std::uint64_t classes = take_varint(column);
    const std::size_t first = keys_.size();
    require(classes > 0 && classes <= max_block_classes - first);
    keys_.resize(first + classes);
    Bits key = keys_[first] = take_varint(column);
    for (Bits& later : std::span(keys_).subspan(first + 1)) {
      later = key + take_varint(column);
      require(later > key);
      key = later;
    }
    require(key <= low_bits(count(occupied)));
    slices_.push_back({occupied, keys_.size()});
  }
  require(column.empty());
}

void Block::check_outcomes() {
  std::string_view rest = outcome_column_;
  palette_size_ = take_varint(rest);
  palette_start_ = outcome_column_.size() - rest.size();
  require(palette_size_ <= max_block_classes &&
          rest.size() == 2 * palette_size_ + size() * (palette_size_ <= 256 ? 1 : 2));
}

Position Block::position(std::size_t index) const {
  const auto slice = std::ranges::upper_bound(slices_, index, {}, &SliceEnd::end);
  return position_in_slice(slice->occupied, keys_[index]);
}

std::optional<std::size_t> Block::find(Position canonical) const {
  const auto slice =
      std::ranges::lower_bound(slices_, canonical.occupied(), {}, &SliceEnd::occupied);
  if (slice == slices_.end() || slice->occupied != canonical.occupied()) return std::nullopt;
  const Bits* begin = keys_.data() + (slice == slices_.begin() ? 0 : (slice - 1)->end);
  const Bits* end = keys_.data() + slice->end;
  const Bits key = key_in_slice(canonical);
  const Bits* found = std::lower_bound(begin, end, key);
  if (found == end || *found != key) return std::nullopt;
  return found - keys_.data();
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
  std::uint64_t hash = hash_bytes(outcome_column_, hash_bytes(key_column_));
  if (kinds_.empty()) return hash;
  for (const std::string* column : {&kinds_, &round_numbers_, &other_numbers_}) {
    hash = hash_bytes(*column, hash);
  }
  return hash;
}

}  // namespace plybase
