// The search of a book's last layer: a queue of positions, from which the threads of all ranks
// take.
#pragma once

#include "base/files.h"
#include "base/progress.h"
#include "builder/book/book_layers.h"
#include "builder/cluster/cluster.h"
#include "search/exact/exact_solver.h"

namespace plybase {

// Only the writer has a log, and gets the values. Each position is noted there as soon as it is
// solved, and a later call goes on from it.
void search_last_layer(const Rules& rules, BookLayers& layers, const std::optional<Path>& log,
                       SolverResources resources, Cluster& cluster, Progress& progress);

}  // namespace plybase
