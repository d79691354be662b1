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
  return hash_bytes(rules->identity());
}

std::string GameInfo::digest_with(std::uint64_t view_digest) const {
  return game_digest(rules->name(), layout_name(layout), values_name(), horizon, view_digest,
                     layers);
}

// The two layers before a horizon hold most of the file's classes, and their random-play values are
// three quarters of their size. A reader of such a file has a solver anyway.
bool GameInfo::stores_random_values(int pieces) const {
  const bool is_left_to_reader =
      layout == Layout::packed && is_past_horizon(pieces + 2) &&
      rules->geometry().most_pieces() - pieces <= max_empties_left_to_reader;
  return has_random_values && !is_left_to_reader;
}

std::string game_digest(std::string_view name, std::string_view layout, std::string_view values,
                        std::optional<int> horizon, std::uint64_t view_digest,
                        const std::vector<LayerInfo>& layers) {
  Hasher hasher;
  hasher.text(name).text(layout).text(values);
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
  if ((occupied & ~board.empty_cells({})) != 0 || (mover & ~occupied) != 0 ||
      key[0] != count(occupied)) {
    return std::nullopt;
  }
  return Position{mover, occupied ^ mover};
}

}  // namespace plybase
