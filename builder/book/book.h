// Opening books: the first layers of a game, of which the last is solved by search.
#pragma once

#include "base/files.h"
#include "base/progress.h"
#include "builder/book/book_layers.h"
#include "builder/cluster/cluster.h"
#include "schema/format.h"
#include "schema/sql.h"
#include "search/exact/exact_solver.h"

namespace plybase {

// Only the writer has a log, and gets the values. Each position is noted there as soon as it is
// solved, and a later call goes on from it.
void search_last_layer(const Rules& rules, BookLayers& layers, const std::optional<Path>& log,
                       SolverResources resources, Cluster& cluster, Progress& progress);

// Backs the values of the last layer up, writes the game into the database, and fills in its layers
// and digests.
void write_book(GameInfo& game, BookLayers& layers, const Connection& database);

}  // namespace plybase
