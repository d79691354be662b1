// The tables `game_rows` and `layer_rows`: which games a file holds.
#pragma once

#include <vector>

#include "schema/format.h"
#include "schema/sql.h"

namespace plybase {

// Makes an empty Plybase file of a new database.
void create_schema(const Connection& connection);

// Checks each game against its checksum.
std::vector<GameInfo> read_games(const Connection& connection);
std::vector<LayerInfo> read_layers(const Connection& connection, std::int64_t game_id);

void write_layer(const Connection& connection, std::int64_t game_id, const LayerInfo& layer);
// Comes last, after the game's classes and layers: a game that has this row is complete.
void write_game(const Connection& connection, const GameInfo& game);
void delete_game(const Connection& connection, std::int64_t game_id);
// Copies a game from the attached database `source`. It takes the place and the id of the game of
// that name, if there is one, since users' tables may refer to the id.
void copy_game(const Connection& connection, const std::string& source, const GameInfo& game);

}  // namespace plybase
