// The `rows` layout: a row for each class, position and move, behind the public views.
#pragma once

#include <memory>
#include <vector>

#include "schema/class_store.h"

namespace plybase {

std::unique_ptr<ClassStore> open_rows(const Connection& connection, const GameInfo& game);

// Writes a whole game and fills in its digests. `classes` are in stored order.
void write_rows(const Connection& connection, GameInfo& game,
                const std::vector<ClassRecord>& classes);

// The digest of the game's rows in `position_rows` and `move_rows`.
std::uint64_t view_digest(const Connection& connection, const GameInfo& game);

std::uint64_t class_checksum(std::uint64_t seed, std::uint64_t class_id, std::string_view key,
                             const Values& values);

}  // namespace plybase
