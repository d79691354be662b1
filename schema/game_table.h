// The tables `game_rows` and `layer_rows`: which games a file holds.
#pragma once

#include <vector>

#include "schema/format.h"
#include "schema/graph_table.h"
#include "schema/sql.h"

namespace plybase {

// A game that this release cannot read: one of a later release, or one whose name was damaged.
struct UnknownGame {
  std::string name;
  bool matches_checksum = false;
};

struct GameList {
  std::vector<GameInfo> known;
  std::vector<GraphInfo> graphs;
  std::vector<UnknownGame> unknown;
};

std::vector<std::string_view> table_names(const Connection& connection);

// These two make an empty Plybase file of a new database. The first must be outside a transaction.
void choose_page_size(const Connection& connection);
void create_schema(const Connection& connection);

// Checks each game against its checksum.
GameList read_games(const Connection& connection);
std::vector<LayerInfo> read_layers(const Connection& connection, std::int64_t game_id);

void write_layer(const Connection& connection, std::int64_t game_id, const LayerInfo& layer);
// Comes last, after the game's classes and layers: a game that has this row is complete.
void write_game(const Connection& connection, const GameInfo& game);
void delete_game(const Connection& connection, std::int64_t game_id);
// Throws SystemError if an index that a user put on our tables would make copy_game() fail.
void check_can_copy(const Connection& connection);
// Copies a game from the attached database `source`. It takes the place and the id of the game of
// that name, if there is one, since users' tables may refer to the id.
void copy_game(const Connection& connection, const std::string& source, const GameInfo& game);

}  // namespace plybase
