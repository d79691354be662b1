#include <algorithm>
#include <unordered_map>

#include "games/position_graph.h"
#include "notation/names.h"
#include "schema/bulk_insert.h"
#include "schema/hash.h"
#include "schema/rows_layout.h"

namespace plybase {
namespace {

void write_classes(const Connection& connection, GameInfo& game,
                   const std::vector<ClassRecord>& classes, Progress& progress) {
  BulkInsert insert(connection, game.id, game.rules->name(), "class_rows", classes.size(),
                    progress);
  const std::uint64_t seed = game.seed();
  std::uint64_t id = 0;
  for (LayerInfo& layer : game.layers) {
    layer.digest = 0;
    for (const std::uint64_t end = id + layer.classes; id < end; ++id) {
      const Values& values = classes[id].values;
      const std::string key = class_key(game.rules->geometry(), classes[id].position);
      const std::uint64_t checksum = class_checksum(seed, id, key, values);
      const auto random = [&](double RandomPlay::*field) {
        return values.random ? std::optional(*values.random.*field) : std::nullopt;
      };
      insert.add(game.id, id, Blob{key}, values.score, values.distance, random(&RandomPlay::win),
                 random(&RandomPlay::draw), random(&RandomPlay::loss), random(&RandomPlay::score),
                 checksum);
      layer.digest = chain(layer.digest, checksum);
    }
  }
}

// Two cells a byte, as in `move_rows`. Such boards sort as their digits do.
std::string packed_board(const Geometry& board, const State& state) {
  std::string bytes((board.cells() + 1) / 2, '\0');
  for (const Side side : {Side::first, Side::second}) {
    for (const int cell : Cells(state.pieces_of(side))) {
      bytes[cell / 2] =
          static_cast<char>(bytes[cell / 2] | number(side) << (cell % 2 == 0 ? 4 : 0));
    }
  }
  return bytes;
}

struct Described {
  std::string board;
  // None past the horizon.
  std::optional<std::int64_t> class_id;
};

std::vector<Described> describe(const PositionGraph& graph, const GameInfo& game,
                                const std::vector<ClassRecord>& classes) {
  std::unordered_map<Position, std::int64_t, PositionHash> class_ids(classes.size());
  for (const ClassRecord& record : classes) class_ids.emplace(record.position, class_ids.size());
  std::vector<Described> nodes(graph.size());
  for (std::uint32_t index = 0; index < graph.size(); ++index) {
    const State& state = graph.state(index);
    nodes[index].board = packed_board(game.rules->geometry(), state);
    if (game.is_past_horizon(state.position.pieces())) continue;
    nodes[index].class_id = class_ids.at(game.rules->class_of(state.position));
  }
  return nodes;
}

// Rows go in by key, which is fastest and fills the pages. Returns their digest.
std::uint64_t write_positions_and_moves(const Connection& connection, const GameInfo& game,
                                        const std::vector<ClassRecord>& classes,
                                        Progress& progress) {
  progress.update({game.rules->name() + ": listing positions"});
  const PositionGraph graph(*game.rules);
  const std::vector<Described> nodes = describe(graph, game, classes);
  std::vector<std::uint32_t> order;
  std::size_t move_count = 0;
  for (std::uint32_t index = 0; index < graph.size() && nodes[index].class_id; ++index) {
    order.push_back(index);
    move_count += graph.moves(index).size();
  }
  progress.update({game.rules->name() + ": sorting positions"});
  std::ranges::sort(order, [&](std::uint32_t a, std::uint32_t b) {
    const int by_board = nodes[a].board.compare(nodes[b].board);
    return by_board != 0 ? by_board < 0 : graph.state(a).to_move < graph.state(b).to_move;
  });

  ViewDigest digest;
  BulkInsert positions(connection, game.id, game.rules->name(), "position_rows", order.size(),
                       progress);
  for (std::int64_t id = 0; id < std::ssize(order); ++id) {
    const State& state = graph.state(order[id]);
    const std::string board = game.rules->board_of(state);
    const int status = static_cast<int>(game.rules->status(state.position));
    const std::int64_t class_id = nodes[order[id]].class_id.value();
    positions.add(game.id, board, number(state.to_move), status, id, class_id);
    digest.add_position(board, number(state.to_move), status, id, class_id);
  }
  BulkInsert moves(connection, game.id, game.rules->name(), "move_rows", move_count, progress);
  for (std::int64_t id = 0; id < std::ssize(order); ++id) {
    for (auto child = graph.children_of(order[id]).begin();
         const Move move : graph.moves(order[id])) {
      const Described& next = nodes[*child++];
      moves.add(game.id, id, move, Blob{next.board}, next.class_id);
      digest.add_move(id, move, next.board, next.class_id);
    }
  }
  return digest.result();
}

}  // namespace

void write_rows(const Connection& connection, GameInfo& game,
                const std::vector<ClassRecord>& classes, Progress& progress) {
  connection.execute("BEGIN");
  write_classes(connection, game, classes, progress);
  game.digest = game.digest_with(write_positions_and_moves(connection, game, classes, progress));
  connection.execute("COMMIT");
}

}  // namespace plybase
