// What the columns of a table are: by its header, or as the user has said.
#pragma once

#include "games/game.h"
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
  // The columns that together are the board, and a Q-value for each action, in their order.
  std::vector<std::size_t> cell_columns;
  std::vector<std::size_t> q_columns;
  bool names_actions = false;
  // Why no row under this header can be read, if so.
  std::optional<InputError> refusal;

  // Nothing unless the line is a header. One that names no column for the position has a refusal.
  static std::optional<TableLayout> of_header(const std::string& line);
  // For a table that has this line. Throws InputError if the roles do not fit it.
  static TableLayout of_roles(const ColumnRoles& given, const std::string& line);

  // These two take the game if it has no cells.
  // Whether the line has words where a position should stand.
  bool is_header(const std::string& line, const Game* named_game) const;
  // Throws InputError.
  Record read_row(const std::string& text, const Game* named_game) const;
};

}  // namespace plybase
