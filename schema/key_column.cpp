#include "schema/key_column.h"

#include <algorithm>
#include <utility>

#include "schema/block_coding.h"

namespace plybase {

using block_coding::require;
using block_coding::take_varint;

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

KeyColumn::KeyColumn(std::string bytes, const Geometry& board) : bytes_(std::move(bytes)) {
  constexpr std::uint32_t mark_spacing = 64;
  std::string_view rest = bytes_;
  marks_.reserve(rest.size() / mark_spacing + 4);
  Bits occupied = 0;
  std::uint32_t index = 0;
  for (std::uint64_t slices = take_varint(rest); slices > 0; --slices) {
    const Bits next = occupied + take_varint(rest);
    require(next <= board.all() &&
            (index == 0 || (next > occupied && count(next) == count(occupied))));
    occupied = next;
    const std::uint64_t classes = take_varint(rest);
    require(classes > 0 && classes <= max_block_classes - index);

    Bits key = 0;
    for (const std::uint32_t first = index, end = index + static_cast<std::uint32_t>(classes);
         index < end; ++index) {
      const Bits before = std::exchange(key, key + take_varint(rest));
      require(key > before || index == first);
      if ((index - first) % mark_spacing != 0) continue;
      marks_.push_back(
          {occupied, key, index, static_cast<std::uint32_t>(bytes_.size() - rest.size())});
    }
    require(key <= low_bits(count(occupied)));
  }
  require(index > 0 && rest.empty());
  marks_.push_back({0, 0, index, 0});
}

Position KeyColumn::position(std::size_t index) const {
  const Mark& mark = *(std::ranges::upper_bound(marks_, index, {}, &Mark::index) - 1);
  std::string_view rest = differences_after(mark);
  Bits key = mark.key;
  for (std::size_t at = mark.index; at < index; ++at) key += take_varint(rest);
  return position_in_slice(mark.occupied, key);
}

std::vector<Position> KeyColumn::positions() const {
  std::vector<Position> all;
  all.reserve(size());
  for (auto mark = marks_.begin(); mark + 1 != marks_.end(); ++mark) {
    std::string_view rest = differences_after(*mark);
    for (Bits key = mark->key;; key += take_varint(rest)) {
      all.push_back(position_in_slice(mark->occupied, key));
      if (all.size() == (mark + 1)->index) break;
    }
  }
  return all;
}

std::optional<std::size_t> KeyColumn::find(Position canonical) const {
  const Bits wanted = key_in_slice(canonical);
  const auto next = std::ranges::upper_bound(
      marks_.begin(), marks_.end() - 1, std::pair(canonical.occupied(), wanted), {},
      [](const Mark& mark) { return std::pair(mark.occupied, mark.key); });
  if (next == marks_.begin() || (next - 1)->occupied != canonical.occupied()) return std::nullopt;
  std::string_view rest = differences_after(*(next - 1));
  Bits key = (next - 1)->key;
  std::size_t index = (next - 1)->index;
  for (; key < wanted && index + 1 < next->index; ++index) key += take_varint(rest);
  return key == wanted ? std::optional(index) : std::nullopt;
}

}  // namespace plybase
