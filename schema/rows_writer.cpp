#include <algorithm>
#include <numeric>

#include "games/notation/names.h"
#include "games/position_graph.h"
#include "schema/game_table.h"
#include "schema/hash.h"
#include "schema/rows_layout.h"

namespace plybase {
namespace {

void write_classes(const Connection& connection, GameInfo& game,
                   const std::vector<ClassRecord>& classes) {
  Statement insert(connection, "INSERT INTO class_rows VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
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
      insert.run(game.id, id, Blob{key}, values.score, values.distance, random(&RandomPlay::win),
                 random(&RandomPlay::draw), random(&RandomPlay::loss), random(&RandomPlay::score),
                 checksum);
      layer.digest = chain(layer.digest, checksum);
    }
    write_layer(connection, game.id, layer);
  }
}

// The digits of a board, two to a byte.
std::string two_cells_a_byte(std::string_view digits) {
  std::string bytes((digits.size() + 1) / 2, '\0');
  for (std::size_t cell = 0; cell < digits.size(); ++cell) {
    bytes[cell / 2] =
        static_cast<char>(bytes[cell / 2] | (digits[cell] - '0') << (cell % 2 == 0 ? 4 : 0));
  }
  return bytes;
}

struct Node {
  std::string board;
  // None past the horizon.
  std::optional<std::uint64_t> class_id;
};

std::vector<Node> describe(const PositionGraph& graph, const GameInfo& game,
                           const std::vector<ClassRecord>& classes) {
  std::vector<Node> nodes(graph.size());
  for (std::uint32_t index = 0; index < graph.size(); ++index) {
    const State& state = graph.state(index);
    nodes[index].board = board_digits(game.rules->geometry(), state);
    if (game.is_past_horizon(state.position.pieces())) continue;
    const Position wanted = game.rules->class_of(state.position);
    const auto found =
        std::ranges::lower_bound(classes, wanted, stored_before, &ClassRecord::position);
    if (found == classes.end() || found->position != wanted) {
      throw std::logic_error("the solver missed " + state_text(game.rules->geometry(), state));
    }
    nodes[index].class_id = found - classes.begin();
  }
  return nodes;
}

// Rows go in by key, which is fastest and fills the pages.
void write_positions_and_moves(const Connection& connection, const GameInfo& game,
                               const std::vector<ClassRecord>& classes) {
  const PositionGraph graph(*game.rules);
  const std::vector<Node> nodes = describe(graph, game, classes);
  std::vector<std::uint32_t> order(graph.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](std::uint32_t a, std::uint32_t b) {
    const int by_board = nodes[a].board.compare(nodes[b].board);
    return by_board != 0 ? by_board < 0 : graph.state(a).to_move < graph.state(b).to_move;
  });

  Statement position(connection, "INSERT INTO position_rows VALUES (?, ?, ?, ?, ?, ?)");
  Statement move(connection, "INSERT INTO move_rows VALUES (?, ?, ?, ?, ?)");
  std::int64_t position_id = 0;
  for (const std::uint32_t index : order) {
    if (!nodes[index].class_id) continue;
    const State& state = graph.state(index);
    position.run(game.id, nodes[index].board, number(state.to_move),
                 static_cast<int>(game.rules->status(state.position)), position_id,
                 nodes[index].class_id);
    for (const auto& edge : graph.moves(index)) {
      const Node& next = nodes[edge.child];
      move.run(game.id, position_id, edge.move, Blob{two_cells_a_byte(next.board)}, next.class_id);
    }
    ++position_id;
  }
}

}  // namespace

void write_rows(const Connection& connection, GameInfo& game,
                const std::vector<ClassRecord>& classes) {
  write_classes(connection, game, classes);
  write_positions_and_moves(connection, game, classes);
  game.digest = game.digest_with(view_digest(connection, game));
  write_game(connection, game);
}

}  // namespace plybase
