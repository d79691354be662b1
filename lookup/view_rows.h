// The rows of the SQL views `positions` and `moves`, made from the classes and the rules. `export`
// prints them, the SQLite extension returns them, and `verify` holds the real views against them.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "lookup/answer.h"

namespace plybase {

using Field = std::variant<std::monostate, int, double, std::string>;
using ViewRow = std::vector<Field>;

enum class View { positions, moves };

const std::vector<std::string>& value_columns();
std::vector<std::string> view_columns(View view);
// In the order of value_columns().
ViewRow value_fields(const Values& values);
const std::vector<std::string>& estimate_columns();
ViewRow estimate_fields(const RandomEstimate& estimate);

using BoardWriter = std::string (*)(const Geometry&, const State&);

// One row for `positions`; for `moves`, one for each move, best first.
std::vector<ViewRow> view_rows(View view, Oracle& oracle, const State& state,
                               BoardWriter write_board);

// A row for the position, whose move is null, and then one for each move, best first.
std::vector<std::string> playout_columns();
std::vector<ViewRow> playout_rows(Oracle& oracle, const State& state, Playouts playouts);

}  // namespace plybase
