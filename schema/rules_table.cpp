#include "schema/rules_table.h"

#include "base/errors.h"
#include "base/text.h"
#include "schema/graph_table.h"
#include "schema/hash.h"

namespace plybase {
namespace {

// Empty if nothing has the table's name.
std::string statement_of_table(const Connection& connection) {
  Statement found(connection,
                  "SELECT sql FROM main.sqlite_master WHERE lower(name) = 'plybase_rules'");
  return found.step() ? std::string(found.bytes(0)) : "";
}

std::uint64_t checksum_of_rules(std::string_view name, std::string_view definition) {
  return Hasher().text(name).text(definition).result();
}

}  // namespace

std::map<std::string, std::string> read_definitions(const Connection& connection) {
  std::map<std::string, std::string> definitions;
  if (statement_of_table(connection) != rules_table_statement) return definitions;
  Statement rows(connection, "SELECT * FROM main.plybase_rules");
  while (rows.step()) {
    if (static_cast<std::uint64_t>(rows.integer(2)) !=
        checksum_of_rules(rows.bytes(0), rows.bytes(1)))
      throw DamagedFile("{} is damaged: a game's rules have been altered", connection.label());
    definitions.emplace(rows.bytes(0), rows.bytes(1));
  }
  return definitions;
}

void check_can_define(const Connection& connection, const Rules& rules) {
  if (rules.definition().empty()) return;
  if (const std::string found = statement_of_table(connection);
      !found.empty() && found != rules_table_statement)
    throw SystemError("{} has a plybase_rules that is not Plybase's", connection.label());
  for (const GraphInfo& graph : read_graphs(connection)) {
    if (fold(graph.name) == fold(rules.name())) throw NameIsTaken(connection, graph.name);
  }
  // Lookups find a name in any case of letters.
  for (const auto& [name, definition] : read_definitions(connection)) {
    if (fold(name) == fold(rules.name()) && definition != rules.definition())
      throw NameIsTaken(connection, name);
  }
}

void write_definition(const Connection& connection, const Rules& rules) {
  if (rules.definition().empty()) return;
  check_can_define(connection, rules);
  if (statement_of_table(connection).empty())
    connection.execute(std::string(rules_table_statement));
  Statement(connection, "INSERT OR IGNORE INTO main.plybase_rules VALUES (?, ?, ?)")
      .run(rules.name(), rules.definition(), checksum_of_rules(rules.name(), rules.definition()));
}

}  // namespace plybase
