#include "schema/graph_table.h"

#include "base/text.h"
#include "notation/rules_file.h"
#include "schema/format.h"
#include "schema/hash.h"
#include "schema/open.h"
#include "schema/rules_table.h"

namespace plybase {
namespace {

SharedGraphRules rules_of_graph(const GraphInfo& graph) try {
  const SharedGame game = game_of_text(graph.rules_text);
  const bool fits = game->graph_rules() != nullptr && game->identity() == graph.rules_text &&
                    game->name() == graph.name;
  return fits ? SharedGraphRules(game, game->graph_rules()) : nullptr;
} catch (const InputError&) {
  return nullptr;
}

GraphInfo graph_in(const Connection& connection, const Statement& row) {
  const auto integer = [&](int column) { return static_cast<int>(row.integer(column)); };
  const auto count = [&](int column) { return static_cast<std::uint64_t>(row.integer(column)); };
  GraphInfo graph{row.integer(0),
                  std::string(row.bytes(1)),
                  std::string(row.bytes(2)),
                  row.bytes(3) == "all",
                  count(4),
                  count(5),
                  count(6),
                  row.is_null(7) ? std::nullopt : std::optional(integer(7)),
                  integer(8),
                  integer(9),
                  row.integer(10) != 0,
                  static_cast<Node>(count(11)),
                  std::string(row.bytes(12)),
                  count(13),
                  std::string(row.bytes(14)),
                  std::string(row.bytes(16)),
                  nullptr,
                  count(17),
                  count(18),
                  row.is_null(19) ? std::nullopt : std::optional(integer(19))};
  const bool has_rules = !graph.rules_text.empty();
  bool is_intact = count(15) == graph.checksum() && row.bytes(3) == graph.values_name() &&
                   (has_rules || is_game_name(graph.name)) && graph.id > 0 &&
                   graph.id <= INT32_MAX && graph.max_score >= 1 && graph.max_score <= max_result &&
                   graph.highest_number < INT32_MAX && graph.last_stage >= 0 &&
                   (has_rules || (count(9) < graph.positions && count(11) < graph.positions)) &&
                   graph.classes - 1 < INT32_MAX && graph.positions <= INT32_MAX &&
                   graph.move_names <= INT32_MAX / 2;
  for (const int column : {1, 2, 3, 12, 14})
    is_intact = is_intact && row.type(column) == Statement::Type::text;
  if (is_intact && has_rules) graph.rules = rules_of_graph(graph);
  if (is_intact) return graph;
  throw DamagedFile("{} is damaged: the entry for the game {} has been altered", connection.label(),
                    quote(graph.name));
}

}  // namespace

std::uint64_t GraphInfo::seed() const {
  return hash_bytes(name);
}

std::string GraphInfo::digest_with(std::uint64_t rows_digest) const {
  Hasher hasher;
  hasher.text(name).text(values_name()).number(positions).number(moves).number(move_names);
  hasher.number(highest_number.value_or(-1)).number(max_score).number(last_stage);
  hasher.number(has_cycles ? 1 : 0).number(start).text(start_board).number(rules_digest);
  hasher.text(rules_text).number(classes).number(classes_digest).number(book.value_or(-1));
  return hasher.number(rows_digest).wide_result();
}

std::uint64_t GraphInfo::checksum() const {
  return Hasher().text(digest_with(0)).text(digest).text(description).result();
}

std::string GraphInfo::identity() const {
  return rules_text.empty() ? fmt::format("{}#{:016x}", name, checksum()) : rules_text;
}

std::vector<GraphInfo> read_graphs(const Connection& connection) {
  std::vector<GraphInfo> graphs;
  if (format_version(connection) == first_format) return graphs;
  Statement rows(connection, "SELECT * FROM main.graph_rows ORDER BY game_id");
  while (rows.step()) graphs.push_back(graph_in(connection, rows));
  return graphs;
}

void write_graph_entry(const Connection& connection, const GraphInfo& graph) {
  Statement(connection,
            "INSERT INTO main.graph_rows VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)")
      .run(graph.id, graph.name, graph.description, graph.values_name(), graph.positions,
           graph.moves, graph.move_names, graph.highest_number, graph.max_score, graph.last_stage,
           graph.has_cycles ? 1 : 0, std::int64_t{graph.start}, graph.start_board,
           graph.rules_digest, graph.digest, graph.checksum(),
           graph.rules_text.empty() ? std::nullopt : std::optional(graph.rules_text), graph.classes,
           graph.classes_digest, graph.book);
}

void delete_graph(const Connection& connection, std::int64_t game_id) {
  connection.execute(fmt::format(
      "DELETE FROM main.graph_rows WHERE game_id = {0}; "
      "DELETE FROM main.graph_blocks WHERE game_id = {0}; "
      "DELETE FROM main.graph_name_rows WHERE game_id = {0}; "
      "DELETE FROM main.graph_position_rows WHERE row_id >= {0} << 32 AND row_id < {0} + 1 << 32",
      game_id));
}

void check_can_store(const Connection& connection, const GraphInfo& graph) {
  check_can_take_graphs(connection);
  for (const auto& [name, definition] : read_definitions(connection)) {
    if (fold(name) == fold(graph.name)) throw NameIsTaken(connection, name);
  }
  for (const GraphInfo& stored : read_graphs(connection)) {
    if (fold(stored.name) == fold(graph.name) &&
        (stored.name != graph.name || stored.rules_text != graph.rules_text ||
         (graph.rules_text.empty() && stored.rules_digest != graph.rules_digest)))
      throw NameIsTaken(connection, stored.name);
  }
}

void copy_graph(const Connection& connection, const std::string& source, const GraphInfo& graph) {
  check_can_store(connection, graph);
  upgrade_for_graphs(connection);
  GraphInfo copy = graph;
  Statement id(connection,
               "SELECT coalesce((SELECT game_id FROM main.graph_rows WHERE game = ?), "
               "(SELECT max(game_id) + 1 FROM main.graph_rows), 1)");
  id.with(graph.name).step();
  copy.id = id.integer(0);
  id.with();
  delete_graph(connection, copy.id);
  connection.execute(fmt::format(
      "INSERT OR FAIL INTO main.graph_blocks SELECT {0}, first_key, end_key, data, checksum FROM "
      "{1}.graph_blocks WHERE game_id = {2}; "
      "INSERT OR FAIL INTO main.graph_name_rows SELECT {0}, name_id, move, checksum FROM "
      "{1}.graph_name_rows WHERE game_id = {2}; "
      "INSERT OR FAIL INTO main.graph_position_rows SELECT row_id + ({0} - {2} << 32), {0}, board, "
      "to_move, stage, parent_id, score, distance, random_win, random_draw, random_loss, "
      "random_score, moves, text, checksum FROM {1}.graph_position_rows WHERE row_id >= {2} << 32 "
      "AND row_id < {2} + 1 << 32",
      copy.id, source, graph.id));
  write_graph_entry(connection, copy);
}

}  // namespace plybase
