#include "notation/grammar/grammar.h"

#include <csv.h>

#include <memory>

namespace plybase {

std::optional<std::vector<std::string>> cells_of(std::string_view row, char separator,
                                                 Blanks blanks) {
  struct Found {
    std::vector<std::string> cells;
    int rows = 0;
  } found;
  const auto on_cell = [](void* data, std::size_t size, void* to) {
    static_cast<Found*>(to)->cells.emplace_back(size == 0 ? "" : static_cast<char*>(data), size);
  };
  const auto on_end = [](int /*terminator*/, void* to) { ++static_cast<Found*>(to)->rows; };
  const std::string line =
      (separator == ' ' ? replace_all(std::string(row), "\t", " ") : std::string(row)) + '\n';
  csv_parser parser{};
  csv_init(&parser, row.find('\n') == std::string_view::npos ? 0 : CSV_STRICT);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
  csv_set_delim(&parser, separator);
  csv_set_blk_size(&parser, line.size() + 1);
  csv_set_space_func(&parser, [](unsigned char byte) { return byte == ' ' ? 1 : 0; });
  if (blanks == Blanks::kept) csv_set_space_func(&parser, [](unsigned char /*byte*/) { return 0; });
  if (csv_parse(&parser, line.data(), line.size(), on_cell, on_end, &found) < line.size() ||
      found.rows != 1)
    return std::nullopt;
  for (std::string& cell : found.cells)
    cell = blanks == Blanks::kept ? cell : std::string(trim(cell));
  if (separator == ' ') std::erase(found.cells, "");
  return std::move(found.cells);
}

}  // namespace plybase
