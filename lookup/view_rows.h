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
// As in format 2. In format 1 `moves` lacks the last, `next_to_move`, and so do its rows.
std::vector<std::string> view_columns(View view, int format = graph_format);
// In the order of value_columns().
ViewRow value_fields(const Values& values);
const std::vector<std::string>& estimate_columns();
ViewRow estimate_fields(const RandomEstimate& estimate);

// One row for `positions`; for `moves`, one for each move, best first. See board_letters().
std::vector<ViewRow> view_rows(View view, Oracle& oracle, const State& state,
                               bool in_letters = false);

// A row for the position, whose move is null, and then one for each move, best first.
std::vector<std::string> playout_columns();
std::vector<ViewRow> playout_rows(Oracle& oracle, const State& state, Playouts playouts);

}  // namespace plybase
