// Copying games into a database that other programs may be using.
#pragma once

#include <vector>

#include "base/files.h"
#include "base/progress.h"
#include "schema/format.h"
#include "schema/sql.h"

namespace plybase {

// Throws SystemError if something that the user added would make merge_games() fail.
void check_can_merge(const Connection& database);

// In one transaction, for which it waits as long as others hold the file. The user's triggers do
// not fire, and no row of the user's changes. An empty database becomes a Plybase file.
void merge_games(const Connection& database, const Path& source, const std::vector<GameInfo>& games,
                 Progress& progress);

// Tells how to shrink a file in which much room is free.
void note_free_space(const Connection& database, Progress& progress);

}  // namespace plybase
