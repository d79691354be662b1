// Opening books: the first layers of a game, of which the last is solved by search.
#pragma once

#include <vector>

#include "base/files.h"
#include "base/progress.h"
#include "schema/format.h"
#include "schema/sql.h"
#include "search/exact/exact_solver.h"

namespace plybase {

// A book's classes, a layer at a time and in stored order.
using BookLayers = std::vector<std::vector<Position>>;

// Those of the start and the next `placements`. Throws LimitError for a book that is too large to
// hold, or too shallow to solve.
BookLayers find_book_layers(const Rules& rules, int placements);

// Writes the game into the database and fills in its layers and digests. Each searched position is
// noted in the file `log` at once, and a later call goes on from there.
void solve_book(GameInfo& game, const BookLayers& layers, const Path& log,
                SolverResources resources, const Connection& database, Progress& progress);

}  // namespace plybase
