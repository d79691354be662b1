// What a Plybase file says about its games, and the keys of their classes.
// docs/file-format.md is the specification.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/catalog.h"
#include "games/values.h"

namespace plybase {

// "PLYB"
constexpr std::uint32_t application_id = 0x504C5942;
// A file stays in the first until it takes a graph.
constexpr int first_format = 1;
constexpr int graph_format = 2;
// Few boards with more cells can be built whole, so a lookup there does not expect a table.
constexpr int max_cells_usually_stored = 32;
// Lookups find all six values past such a horizon while the user waits.
constexpr int max_horizon = 12;

// With so few empty cells, a reader finds random-play values in under a millisecond.
constexpr int max_empties_left_to_reader = 8;

// The texts of schema.sql and graphs.sql.
std::string_view schema_text();
std::string_view graph_schema_text();

enum class Layout : std::uint8_t { rows, packed };
std::string_view layout_name(Layout layout);

struct LayerInfo {
  int pieces = 0;
  std::uint64_t classes = 0;
  std::uint64_t orientations = 0;
  std::uint64_t digest = 0;
};

struct GameInfo {
  std::int64_t id = 0;
  SharedRules rules;
  Layout layout = Layout::rows;
  bool has_random_values = true;
  // Positions with this many empty cells or fewer are left out.
  std::optional<int> horizon;
  // The stored layers, by rising number of pieces.
  std::vector<LayerInfo> layers;
  std::string digest;

  std::string_view values_name() const { return has_random_values ? "all" : "minimax"; }
  bool is_past_horizon(int pieces) const {
    return horizon && rules->geometry().most_pieces() - pieces <= *horizon;
  }
  // An opening book: past its horizon, only a search finds values.
  bool is_book() const { return horizon > max_horizon; }
  std::optional<int> book_placements() const {
    return is_book() ? std::optional(layers.back().pieces - layers.front().pieces) : std::nullopt;
  }
  bool stores_random_values(int pieces) const;
  // Classes are numbered from 0 in the order of stored_before().
  std::uint64_t first_class_id(int pieces) const;
  std::uint64_t classes() const { return first_class_id(max_cells + 1); }
  std::uint64_t orientations() const;
  // Seeds the game's checksums, so that one game's rows never pass for another's.
  std::uint64_t seed() const;
  // What `digest` must be. `view_digest` is 0 in the packed layout.
  std::string digest_with(std::uint64_t view_digest) const;
};

std::string game_digest(std::string_view name, std::string_view layout, std::string_view values,
                        std::optional<int> horizon, std::uint64_t view_digest,
                        const std::vector<LayerInfo>& layers);

struct ClassRecord {
  Position position;
  Values values;
};

std::uint64_t big_endian(std::string_view bytes);

// A byte string that sorts as stored_before() does: the number of pieces, then the occupied cells
// and the mover's, each big-endian in as few bytes as the board needs.
std::string class_key(const Geometry& board, Position canonical);
std::optional<Position> position_of_key(const Geometry& board, std::string_view key);

}  // namespace plybase
