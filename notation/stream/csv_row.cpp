#include "notation/stream/csv_row.h"

#include <csv.h>

#include "base/text.h"

namespace plybase {

CsvRow::CsvRow(char separator, bool is_strict) : parser_(std::make_unique<csv_parser>()) {
  csv_init(parser_.get(), is_strict ? CSV_STRICT : 0);
  csv_set_delim(parser_.get(), separator);
  csv_set_space_func(parser_.get(), [](unsigned char byte) { return byte == ' ' ? 1 : 0; });
}

CsvRow::~CsvRow() {
  csv_free(parser_.get());
}

bool CsvRow::add_line(std::string_view text) {
  const auto on_cell = [](void* data, std::size_t size, void* row) {
    static_cast<CsvRow*>(row)->cells_.emplace_back(
        trim(size == 0 ? "" : std::string_view(static_cast<char*>(data), size)));
  };
  const auto on_end = [](int /*terminator*/, void* row) {
    static_cast<CsvRow*>(row)->is_complete_ = true;
  };
  const std::string line = std::string(text) + '\n';
  csv_set_blk_size(parser_.get(), line.size() + 1);
  return csv_parse(parser_.get(), line.data(), line.size(), on_cell, on_end, this) == line.size();
}

std::optional<std::vector<std::string>> cells_of(std::string_view line, char separator) {
  CsvRow row(separator, false);
  row.add_line(line);
  return row.is_complete() ? std::optional(row.take_cells()) : std::nullopt;
}

}  // namespace plybase
