#include "notation/stream/csv_row.h"

#include <csv.h>

#include "base/text.h"

namespace plybase {

CsvRow::CsvRow(char separator, bool is_strict, Blanks blanks)
    : parser_(std::make_unique<csv_parser>()), blanks_(blanks) {
  csv_init(parser_.get(), is_strict ? CSV_STRICT : 0);
  csv_set_delim(parser_.get(), separator);
  csv_set_space_func(parser_.get(), [](unsigned char byte) { return byte == ' ' ? 1 : 0; });
  if (blanks == Blanks::kept)
    csv_set_space_func(parser_.get(), [](unsigned char /*byte*/) { return 0; });
}

CsvRow::~CsvRow() {
  csv_free(parser_.get());
}

bool CsvRow::add_line(std::string_view text) {
  const auto on_cell = [](void* data, std::size_t size, void* row) {
    CsvRow& self = *static_cast<CsvRow*>(row);
    const std::string_view cell = size == 0 ? "" : std::string_view(static_cast<char*>(data), size);
    self.cells_.emplace_back(self.blanks_ == Blanks::kept ? cell : trim(cell));
  };
  const auto on_end = [](int /*terminator*/, void* row) {
    static_cast<CsvRow*>(row)->is_complete_ = true;
  };
  const std::string line = std::string(text) + '\n';
  csv_set_blk_size(parser_.get(), line.size() + 1);
  return csv_parse(parser_.get(), line.data(), line.size(), on_cell, on_end, this) == line.size();
}

std::optional<std::vector<std::string>> cells_of(std::string_view line, char separator,
                                                 Blanks blanks) {
  CsvRow row(separator, false, blanks);
  row.add_line(line);
  return row.is_complete() ? std::optional(row.take_cells()) : std::nullopt;
}

}  // namespace plybase
