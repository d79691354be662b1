// A row or an object as its user wrote it, for output that hands the columns back.
#pragma once

#include "notation/stream/table_layout.h"

namespace plybase {

struct RowColumn {
  std::string name;
  // A table's cells are strings.
  std::string json;
  // The board, the side, or the moves that lead there.
  bool gives_position = false;
};

// Both are for text that has been read as a record. Columns without a name are left out.
std::vector<RowColumn> columns_of_object(std::string_view text);
std::vector<RowColumn> columns_of_row(const TableLayout& table, const std::string& text);
// For a string.
std::string as_json(std::string_view text);

}  // namespace plybase
