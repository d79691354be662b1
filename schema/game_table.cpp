#include "schema/game_table.h"

#include <array>

#include "base/errors.h"
#include "games/notation/names.h"
#include "base/text.h"
#include "schema/hash.h"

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

std::uint64_t checksum_of(const GameInfo& game) {
  return Hasher().text(game.digest_with(0)).text(game.digest).result();
}

std::string start_board(const Rules& rules) {
  return board_digits(rules.geometry(), rules.start_state());
}

GameInfo read_game(const Connection& connection, const Statement& row) {
  const auto damaged = [&] {
    return DamagedFile("{} is damaged: the entry for the game {} has been altered",
                       connection.label(), quote(row.bytes(1)));
  };
  for (const int column : {1, 4, 5, 8, 9}) {
    if (row.type(column) != Statement::Type::text) throw damaged();
  }
  GameInfo game;
  game.id = row.integer(0);
  try {
    game.rules = make_game(row.bytes(1));
  } catch (const InputError&) {
    throw UnsupportedFile("{} holds the unknown game {}: it is damaged, or needs a newer Plybase",
                          connection.label(), quote(row.bytes(1)));
  }
  game.layout = row.bytes(4) == layout_name(Layout::rows) ? Layout::rows : Layout::packed;
  game.has_random_values = row.bytes(5) == game.values_name();
  if (!row.is_null(6)) game.horizon = static_cast<int>(row.integer(6));
  game.digest = row.bytes(9);
  game.layers = read_layers(connection, game.id);

  const Geometry& board = game.rules->geometry();
  if (board.cells() > max_stored_cells || game.horizon > max_horizon ||
      row.bytes(1) != game.rules->name() || row.integer(2) != board.width() ||
      row.integer(3) != board.height() || row.bytes(4) != layout_name(game.layout) ||
      row.bytes(5) != game.values_name() || row.bytes(8) != start_board(*game.rules) ||
      static_cast<std::uint64_t>(row.integer(7)) != game.classes() || game.classes() == 0 ||
      static_cast<std::uint64_t>(row.integer(10)) != checksum_of(game)) {
    throw damaged();
  }
  return game;
}

}  // namespace

// A block ends partway through a page, so small pages waste less.
void create_schema(const Connection& connection) {
  connection.execute(
      fmt::format("PRAGMA page_size = 2048; BEGIN; PRAGMA application_id = {}; PRAGMA user_version "
                  "= {}; {} COMMIT",
                  application_id, format_version, schema_text()));
}

std::vector<GameInfo> read_games(const Connection& connection) {
  std::vector<GameInfo> games;
  Statement rows(connection, "SELECT * FROM main.game_rows ORDER BY game_id");
  while (rows.step()) games.push_back(read_game(connection, rows));
  return games;
}

std::vector<LayerInfo> read_layers(const Connection& connection, std::int64_t game_id) {
  Statement rows(connection, "SELECT * FROM main.layer_rows WHERE game_id = ? LIMIT 66");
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
  Statement(connection, "INSERT INTO game_rows VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")
      .run(game.id, rules.name(), rules.geometry().width(), rules.geometry().height(),
           layout_name(game.layout), game.values_name(), game.horizon, game.classes(),
           start_board(rules), game.digest, checksum_of(game));
}

void delete_game(const Connection& connection, std::int64_t game_id) {
  for (const auto& [table, columns] : tables) {
    connection.execute(fmt::format("DELETE FROM main.{} WHERE game_id = {}", table, game_id));
  }
}

void copy_game(const Connection& connection, const std::string& source, const GameInfo& game) {
  std::int64_t new_id = 1;
  for (const GameInfo& present : read_games(connection)) {
    const bool is_same = present.rules->name() == game.rules->name();
    new_id = is_same ? present.id : present.id + 1;
    if (is_same) break;
  }
  delete_game(connection, new_id);
  for (const auto& [table, columns] : tables) {
    connection.execute(
        fmt::format("INSERT INTO main.{0} SELECT {1}, {2} FROM {3}.{0} WHERE game_id = {4}", table,
                    new_id, columns, source, game.id));
  }
}

}  // namespace plybase
