// The table `plybase_rules`: the rules of the games that rules files describe. A file without such
// a game does not have it, and so stays as every release of format 1 writes it.
#pragma once

#include <map>
#include <string>

#include "base/errors.h"
#include "games/rules.h"
#include "schema/sql.h"

namespace plybase {

constexpr std::string_view rules_table_statement =
    "CREATE TABLE plybase_rules (game TEXT PRIMARY KEY, rules TEXT NOT NULL, checksum INTEGER NOT "
    "NULL) WITHOUT ROWID";

// Each game's Rules::definition(), by its name, checked against its checksum.
std::map<std::string, std::string> read_definitions(const Connection& connection);
// The file may have the only copy of a user's game, so other rules never take its place.
class NameIsTaken : public SystemError {
 public:
  NameIsTaken(const Connection& connection, std::string_view name)
      : SystemError("{} holds other rules under the name {}, so these need another 'name'",
                    connection.label(), name) {}
};

// Throws SystemError if the file has other rules under that name, or a user's table in this one's
// place.
void check_can_define(const Connection& connection, const Rules& rules);
// Does nothing for a built-in game.
void write_definition(const Connection& connection, const Rules& rules);

}  // namespace plybase
