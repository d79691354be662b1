// What plybase-build and plybase-build-mpi share: their options and what they print.
#pragma once

#include <string>
#include <vector>

#include "builder/cluster/cluster.h"

namespace plybase {

// Only the writer prints.
void run_builder(const std::string& program, const std::vector<std::string>& words,
                 Cluster& cluster);

}  // namespace plybase
