// What the columns of a table are: by its header, or as the user has said.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "notation/record.h"

namespace plybase {

// Nothing for a column that is passed over.
using ColumnRoles = std::vector<std::optional<Record::Column>>;

// "board,-,move". Throws InputError.
ColumnRoles parse_roles(std::string_view text);
// For a row, or a JSON object in its place: whichever of its columns may mean several things counts
// only if it has a role.
void heed_stated_roles(const ColumnRoles& roles, Record& record);

struct TableLayout {
  // A blank stands for any run of blanks, and 0 for none at all.
  char separator = ',';
  ColumnRoles roles;
  // Empty without a header.
  std::vector<std::string> names;

  // Nothing unless it names a column for the position. Throws InputError.
  static std::optional<TableLayout> of_header(const std::string& line);
  // For a table that has this line. Throws InputError if the roles do not fit it.
  static TableLayout of_roles(const ColumnRoles& given, const std::string& line);

  // Nothing if the line ends inside a quoted cell.
  std::optional<std::vector<std::string>> cut(const std::string& line) const;
  // Whether these cells have words where a position should stand.
  bool is_header(const std::vector<std::string>& cells) const;
  // `cells` are those of the row that begins with `line`. Throws InputError.
  void read_row(const std::string& line, const std::vector<std::string>& cells,
                Record& record) const;
};

// A line that looks like a header, though it names no column for the position.
struct UnknownHeader {
  char separator;
  std::vector<std::string> names;

  static std::optional<UnknownHeader> of(const std::string& line);
  bool fits(const std::string& line) const;
  InputError error() const;
};

}  // namespace plybase
