#include "schema/format.h"

#include "schema/hash.h"

namespace plybase {
namespace {

std::size_t bytes_per_set(const Geometry& board) {
  return (board.cells() + 7) / 8;
}

}  // namespace

std::uint64_t big_endian(std::string_view bytes) {
  std::uint64_t value = 0;
  for (const char byte : bytes) value = value << 8 | static_cast<unsigned char>(byte);
  return value;
}

std::string_view layout_name(Layout layout) {
  return layout == Layout::rows ? "rows" : "packed";
}

std::uint64_t GameInfo::first_class_id(int pieces) const {
  std::uint64_t total = 0;
  for (const LayerInfo& layer : layers) total += layer.pieces < pieces ? layer.classes : 0;
  return total;
}

std::uint64_t GameInfo::orientations() const {
  std::uint64_t total = 0;
  for (const LayerInfo& layer : layers) total += layer.orientations;
  return total;
}

std::uint64_t GameInfo::seed() const {
  return hash_bytes(rules->name());
}

std::string GameInfo::digest_with(std::uint64_t view_digest) const {
  Hasher hasher;
  hasher.text(rules->name()).text(layout_name(layout)).text(values_name());
  hasher.number(horizon.value_or(-1)).number(view_digest);
  for (const LayerInfo& layer : layers) {
    hasher.number(layer.pieces).number(layer.classes).number(layer.orientations);
    hasher.number(layer.digest);
  }
  return hasher.wide_result();
}

std::string class_key(const Geometry& board, Position canonical) {
  std::string key(1, static_cast<char>(canonical.pieces()));
  for (const Bits cells : {canonical.occupied(), canonical.mover}) {
    for (std::size_t byte = bytes_per_set(board); byte-- > 0;) {
      key += static_cast<char>(cells >> (8 * byte));
    }
  }
  return key;
}

std::optional<Position> position_of_key(const Geometry& board, std::string_view key) {
  const std::size_t size = bytes_per_set(board);
  if (key.size() != 1 + 2 * size) return std::nullopt;
  const Bits occupied = big_endian(key.substr(1, size));
  const Bits mover = big_endian(key.substr(1 + size));
  if ((occupied & ~board.all()) != 0 || (mover & ~occupied) != 0 || key[0] != count(occupied)) {
    return std::nullopt;
  }
  return Position{mover, occupied ^ mover};
}

}  // namespace plybase
