// One row of CSV, given to libcsv a line at a time.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

struct csv_parser;

namespace plybase {

// Around a cell.
enum class Blanks { trimmed, kept };

class CsvRow {
 public:
  // A strict row takes no stray quotation mark.
  CsvRow(char separator, bool is_strict, Blanks blanks = Blanks::trimmed);
  CsvRow(const CsvRow&) = delete;
  CsvRow& operator=(const CsvRow&) = delete;
  ~CsvRow();

  // False if the row is malformed, so that no more lines can help.
  bool add_line(std::string_view text);
  // Whether the last line ended outside a quoted cell.
  bool is_complete() const { return is_complete_; }
  std::vector<std::string> take_cells() { return std::move(cells_); }

 private:
  std::unique_ptr<csv_parser> parser_;
  std::vector<std::string> cells_;
  Blanks blanks_;
  bool is_complete_ = false;
};

// Nothing if the line ends inside a quoted cell.
std::optional<std::vector<std::string>> cells_of(std::string_view line, char separator,
                                                 Blanks blanks = Blanks::trimmed);

}  // namespace plybase
