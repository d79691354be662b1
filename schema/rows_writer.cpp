#include <algorithm>
#include <unordered_map>

#include "games/position_graph.h"
#include "notation/names.h"
#include "schema/hash.h"
#include "schema/rows_layout.h"

namespace plybase {
namespace {

// Inserts a game's rows into one table, in the order of its key: many to a statement, which takes
// SQLite half the time of one at a time, and committed as it goes, so that a later run can go on.
class BulkInsert {
 public:
  // Exactly `rows` rows must follow, inside a transaction. Those that the table has are passed
  // over.
  BulkInsert(Connection connection, const GameInfo& game, std::string table, std::size_t rows,
             Progress& progress)
      : connection_(std::move(connection)),
        table_(std::move(table)),
        report_{fmt::format("{}: writing {}", game.rules->name(), table_), 0, rows, "rows"},
        progress_(progress),
        present_(connection_.integer(
            fmt::format("SELECT count(*) FROM {} WHERE game_id = {}", table_, game.id))) {}

  template <class... Fields>
  void add(const Fields&... fields) {
    constexpr std::size_t most_rows = 64;
    constexpr std::size_t rows_per_commit = most_rows << 12;
    const std::size_t rows_left = report_.total - report_.done;
    if (++report_.done <= present_) return;
    if (bound_ == 0 && size_ != std::min(rows_left, most_rows)) {
      prepare(std::min(rows_left, most_rows), sizeof...(fields));
    }
    statement_->bind_from(static_cast<int>(bound_ * sizeof...(fields)) + 1, fields...);
    if (++bound_ < size_) return;
    statement_->step();
    statement_->with();
    bound_ = 0;
    if (report_.done % rows_per_commit != 0) return;
    connection_.execute("COMMIT; BEGIN");
    progress_.update(report_);
  }

 private:
  void prepare(std::size_t rows, std::size_t columns) {
    std::string row = "(?";
    while (--columns > 0) row += ",?";
    // OR FAIL spares SQLite from keeping a journal of each statement.
    std::string text = "INSERT OR FAIL INTO " + table_ + " VALUES " + row + ")";
    for (size_ = 1; size_ < rows; ++size_) text += "," + row + ")";
    statement_.emplace(connection_, text);
  }

  Connection connection_;
  std::string table_;
  Progress::Report report_;
  Progress& progress_;
  std::uint64_t present_;
  std::optional<Statement> statement_;
  // Rows that the statement takes, and that it has been given.
  std::size_t size_ = 0;
  std::size_t bound_ = 0;
};

void write_classes(const Connection& connection, GameInfo& game,
                   const std::vector<ClassRecord>& classes, Progress& progress) {
  BulkInsert insert(connection, game, "class_rows", classes.size(), progress);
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

struct Node {
  std::string board;
  // None past the horizon.
  std::optional<std::int64_t> class_id;
};

std::vector<Node> describe(const PositionGraph& graph, const GameInfo& game,
                           const std::vector<ClassRecord>& classes) {
  std::unordered_map<Position, std::int64_t, PositionHash> class_ids(classes.size());
  for (const ClassRecord& record : classes) class_ids.emplace(record.position, class_ids.size());
  std::vector<Node> nodes(graph.size());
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
  const std::vector<Node> nodes = describe(graph, game, classes);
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
  BulkInsert positions(connection, game, "position_rows", order.size(), progress);
  for (std::int64_t id = 0; id < std::ssize(order); ++id) {
    const State& state = graph.state(order[id]);
    const std::string board = board_digits(game.rules->geometry(), state);
    const int status = static_cast<int>(game.rules->status(state.position));
    const std::int64_t class_id = nodes[order[id]].class_id.value();
    positions.add(game.id, board, number(state.to_move), status, id, class_id);
    digest.add_position(board, number(state.to_move), status, id, class_id);
  }
  BulkInsert moves(connection, game, "move_rows", move_count, progress);
  for (std::int64_t id = 0; id < std::ssize(order); ++id) {
    for (const auto& edge : graph.moves(order[id])) {
      const Node& next = nodes[edge.child];
      moves.add(game.id, id, edge.move, Blob{next.board}, next.class_id);
      digest.add_move(id, edge.move, next.board, next.class_id);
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
