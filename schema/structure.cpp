#include "schema/structure.h"

#include "base/text.h"
#include "schema/game_table.h"
#include "schema/open.h"

namespace plybase {
namespace {

void check_integrity(const Connection& connection, std::string_view scope,
                     std::vector<std::string>& faults) {
  Statement check(connection, fmt::format("PRAGMA main.integrity_check({})", scope));
  while (faults.size() < 3 && check.step()) {
    if (check.bytes(0) == "ok") continue;
    std::vector<std::string> lines = split(check.bytes(0), '\n');
    std::erase_if(lines, [](const std::string& line) { return line.starts_with("***"); });
    faults.push_back("SQLite reports: " + printable(lines.empty() ? "" : lines[0]));
  }
}

}  // namespace

std::vector<std::string> structural_faults(const Connection& connection) {
  std::vector<std::string> faults;
  // SQLite 3.40's check of a whole file skips the free list if the file has views. This one never
  // does (https://sqlite.org/pragma.html#pragma_integrity_check).
  check_integrity(connection, "sqlite_master", faults);
  if (!faults.empty()) return faults;
  if (!has_foreign_schema_objects(connection)) {
    // Parses the schema again, this time passing over nothing.
    connection.execute("PRAGMA writable_schema = RESET");
    check_integrity(connection, "3", faults);
    return faults;
  }
  // A user's own objects may need collations and functions that we lack, and are not ours to judge.
  for (const std::string_view table : table_names(connection)) {
    try {
      check_integrity(connection, table, faults);
    } catch (const RefusedStatement&) {
      // The user has such an index on this table, whose rows the digests cover.
    }
  }
  return faults;
}

}  // namespace plybase
