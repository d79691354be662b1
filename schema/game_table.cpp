#include "schema/game_table.h"

#include <array>

#include "base/errors.h"
#include "base/text.h"
#include "notation/names.h"
#include "notation/rules_file.h"
#include "schema/hash.h"
#include "schema/open.h"
#include "schema/rules_table.h"

namespace plybase {
namespace {

// Every table, with its columns after game_id.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> tables = {{
    {"game_rows",
     "game, width, height, layout, stored_values, horizon, classes, start_board, digest, checksum"},
    {"layer_rows", "pieces, classes, orientations, digest"},
    {"blocks", "class_key, class_id, checksum, data"},
    {"class_rows",
     "class_id, class_key, score, distance, random_win, random_draw, random_loss, random_score, "
     "checksum"},
    {"position_rows", "board, to_move, status, position_id, class_id"},
    {"move_rows", "position_id, cell, next_board, next_class_id"},
}};

std::string start_board(const Rules& rules) {
  return rules.board_of(rules.start_state());
}

std::uint64_t checksum_of(const std::string& digest_without_views, std::string_view digest) {
  return Hasher().text(digest_without_views).text(digest).result();
}

SharedRules rules_if_known(std::string_view name, std::string_view identity) {
  try {
    SharedRules rules = require_cells(game_of_text(identity), "a table");
    return rules->name() == name && rules->identity() == identity ? rules : nullptr;
  } catch (const InputError&) {
    return nullptr;
  }
}

void read_game(const Connection& connection, const Statement& row,
               const std::map<std::string, std::string>& definitions, GameList& list) {
  const std::string name(row.bytes(1));
  const auto damaged = [&] {
    return DamagedFile("{} is damaged: the entry for the game {} has been altered",
                       connection.label(), quote(name));
  };
  for (const int column : {1, 4, 5, 8, 9}) {
    if (row.type(column) != Statement::Type::text) throw damaged();
  }
  GameInfo game;
  game.id = row.integer(0);
  game.rules = rules_if_known(name, definitions.contains(name) ? definitions.at(name) : name);
  game.layout = row.bytes(4) == layout_name(Layout::rows) ? Layout::rows : Layout::packed;
  game.has_random_values = row.bytes(5) == game.values_name();
  if (!row.is_null(6)) game.horizon = static_cast<int>(row.integer(6));
  game.digest = row.bytes(9);
  game.layers = read_layers(connection, game.id);

  const bool is_intact =
      static_cast<std::uint64_t>(row.integer(10)) ==
      checksum_of(game_digest(name, row.bytes(4), row.bytes(5), game.horizon, 0, game.layers),
                  game.digest);
  if (game.rules && !is_intact) throw damaged();
  if (!game.rules || (game.is_book() && game.has_random_values) ||
      row.bytes(4) != layout_name(game.layout) || row.bytes(5) != game.values_name()) {
    list.unknown.push_back({name, is_intact});
    return;
  }
  const Geometry& board = game.rules->geometry();
  if (row.integer(2) != board.width() || row.integer(3) != board.height() ||
      row.bytes(8) != start_board(*game.rules) ||
      static_cast<std::uint64_t>(row.integer(7)) != game.classes() || game.classes() == 0) {
    throw damaged();
  }
  list.known.push_back(game);
}

// OR FAIL spares SQLite from keeping a journal of the statement, in its temporary folder.
std::string insertion(std::string_view table, std::string_view rows) {
  return fmt::format("INSERT OR FAIL INTO main.{} {}", table, rows);
}

std::string deletion(std::string_view table, std::int64_t game_id) {
  return fmt::format("DELETE FROM main.{} WHERE game_id = {}", table, game_id);
}

}  // namespace

std::vector<std::string_view> table_names(const Connection& connection) {
  std::vector<std::string_view> names;
  names.reserve(tables.size());
  for (const auto& [table, columns] : tables) names.push_back(table);
  if (format_version(connection) != first_format)
    names.insert(names.end(), graph_tables.begin(), graph_tables.end());
  return names;
}

// A block ends partway through a page, so small pages waste less.
void choose_page_size(const Connection& connection) {
  connection.execute("PRAGMA main.page_size = 2048");
}

void create_schema(const Connection& connection) {
  connection.execute(fmt::format(
      "SAVEPOINT schema; PRAGMA application_id = {}; PRAGMA user_version = {}; {} RELEASE schema",
      application_id, first_format, schema_text()));
}

GameList read_games(const Connection& connection) {
  GameList list;
  Statement rows(connection, "SELECT * FROM main.game_rows ORDER BY game_id");
  const auto definitions = read_definitions(connection);
  while (rows.step()) read_game(connection, rows, definitions, list);
  for (GraphInfo& graph : read_graphs(connection)) {
    if (graph.rules || graph.rules_text.empty()) {
      list.graphs.push_back(std::move(graph));
    } else {
      list.unknown.push_back({graph.name, true});
    }
  }
  return list;
}

std::vector<LayerInfo> read_layers(const Connection& connection, std::int64_t game_id) {
  Statement rows(connection,
                 "SELECT * FROM main.layer_rows WHERE game_id = ? ORDER BY pieces LIMIT 66");
  rows.with(game_id);
  std::vector<LayerInfo> layers;
  while (rows.step()) {
    const auto field = [&](int column) { return static_cast<std::uint64_t>(rows.integer(column)); };
    if (field(1) > max_cells) throw DamagedFile("{} is damaged: a bad layer", connection.label());
    layers.push_back({static_cast<int>(field(1)), field(2), field(3), field(4)});
  }
  return layers;
}

void write_layer(const Connection& connection, std::int64_t game_id, const LayerInfo& layer) {
  Statement(connection, "INSERT INTO layer_rows VALUES (?, ?, ?, ?, ?)")
      .run(game_id, layer.pieces, layer.classes, layer.orientations, layer.digest);
}

void write_game(const Connection& connection, const GameInfo& game) {
  const Rules& rules = *game.rules;
  write_definition(connection, rules);
  Statement(connection, "INSERT INTO game_rows VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")
      .run(game.id, rules.name(), rules.geometry().width(), rules.geometry().height(),
           layout_name(game.layout), game.values_name(), game.horizon, game.classes(),
           start_board(rules), game.digest, checksum_of(game.digest_with(0), game.digest));
}

void delete_game(const Connection& connection, std::int64_t game_id) {
  for (const auto& [table, columns] : tables) {
    connection.execute(deletion(table, game_id));
  }
}

void check_can_copy(const Connection& connection) {
  for (const std::string_view table : table_names(connection)) {
    Statement unique(
        connection,
        "SELECT name FROM pragma_index_list(?) WHERE \"unique\" AND origin = 'c' AND "
        "name NOT IN ('blocks_by_key', 'class_rows_by_key', 'graph_positions_by_board', "
        "'graph_blocks_by_key')");
    if (unique.with(table).step()) {
      throw SystemError("cannot write {}: its unique index {} on {} could refuse a game's rows",
                        connection.label(), quote(unique.bytes(0)), table);
    }
    // Preparing them is enough to show a collation or a function that only its owner has.
    const Statement insert(connection,
                           insertion(table, fmt::format("SELECT * FROM main.{}", table)));
    const Statement erase(connection, deletion(table, 0));
  }
}

void copy_game(const Connection& connection, const std::string& source, const GameInfo& game) {
  Statement id(connection,
               "SELECT coalesce((SELECT game_id FROM main.game_rows WHERE game = ?), "
               "(SELECT max(game_id) + 1 FROM main.game_rows), 1)");
  id.with(game.rules->name()).step();
  const std::int64_t new_id = id.integer(0);
  id.with();
  write_definition(connection, *game.rules);
  delete_game(connection, new_id);
  for (const auto& [table, columns] : tables) {
    connection.execute(insertion(table, fmt::format("SELECT {}, {} FROM {}.{} WHERE game_id = {}",
                                                    new_id, columns, source, table, game.id)));
  }
}

}  // namespace plybase
