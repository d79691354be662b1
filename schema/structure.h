// SQLite's own structure: its trees, and its list of free pages.
#pragma once

#include <string>
#include <vector>

#include "schema/sql.h"

namespace plybase {

// The first few, in SQLite's words. It reads the whole file. Of a reader's connection, it ends the
// leniency towards statements that SQLite cannot parse, unless a user has added objects.
std::vector<std::string> structural_faults(const Connection& connection);

}  // namespace plybase
