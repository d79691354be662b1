// One entry of an input file, whether it was a plain line, a CSV row or a JSON object.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace plybase {

struct Record {
  enum Column : std::size_t { board, to_move, game, moves, move, probability, value, columns };

  std::size_t line = 0;
  // Empty where the entry has nothing.
  std::array<std::string, columns> fields;
  // Why the entry could not be read, if so.
  std::string error;

  const std::string& operator[](Column column) const { return fields[column]; }
};

// The column that a header or a JSON key stands for, in any letter case.
std::optional<Record::Column> column_named(std::string_view name);

// Throws InputError.
void read_json_object(std::string_view text, Record& record);

}  // namespace plybase
