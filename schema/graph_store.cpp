#include "schema/graph_store.h"

#include "base/request_clock.h"
#include "base/text.h"
#include "schema/graph_blocks.h"

namespace plybase {

DamagedPosition::DamagedPosition(const std::string& label, const std::string& game,
                                 std::string board, const char* cause)
    : DamagedFile("{} is damaged: {}{}: {}", label, game, board.empty() ? "" : " " + quote(board),
                  cause),
      board_(std::move(board)),
      cause_(cause) {}

GraphStore::GraphStore(const Connection& connection, GraphInfo graph)
    : connection_(connection),
      graph_(std::move(graph)),
      coding_(graph_),
      by_id_(connection, "SELECT * FROM main.graph_position_rows WHERE row_id = ?"),
      at_or_after_(connection,
                   "SELECT * FROM main.graph_position_rows WHERE game_id = ? AND board >= ? ORDER "
                   "BY board LIMIT 1"),
      name_by_id_(connection,
                  "SELECT * FROM main.graph_name_rows WHERE game_id = ? AND name_id = ?") {}

const GraphPosition& GraphStore::position(Node id) {
  if (const auto cached = positions_.find(id); cached != positions_.end()) return cached->second;
  const Statement::ResetOnExit reset(by_id_);
  if (!by_id_.with(coding_.row_id(id)).step()) throw damage_at("", "a row is missing");
  Row row = checked_row(by_id_);
  if (row.position.id != id) throw damage_at("", "a row is missing");
  return keep(std::move(row.position));
}

const GraphPosition* GraphStore::position_named(std::string_view board) {
  const Statement::ResetOnExit reset(at_or_after_);
  std::uint64_t next = graph_.positions;
  bool is_gap = true;
  if (at_or_after_.with(graph_.id, board).step()) {
    const GraphPosition& found = keep(checked_row(at_or_after_).position);
    if (found.board == board) return &found;
    next = found.id;
    is_gap = board < found.board;
  }
  if (is_gap && (next == 0 || position(next - 1).board < board)) return nullptr;
  throw damage_at(board, "its row is missing");
}

const std::string& GraphStore::move_name(std::uint32_t name_id) {
  if (const auto cached = names_.find(name_id); cached != names_.end()) return cached->second;
  const Statement::ResetOnExit reset(name_by_id_);
  if (!name_by_id_.with(graph_.id, std::int64_t{name_id}).step())
    throw damage_at("", "a move's name is missing");
  std::string name = checked_name(name_by_id_, name_id);
  make_room(name.size());
  return names_[name_id] = std::move(name);
}

bool GraphStore::scan(const std::function<void(const GraphPosition&)>& take,
                      const std::function<void(const DamagedPosition&)>& complain) {
  Pacer pacer;
  const auto for_each_row = [&](Statement& rows, const auto& read) {
    for (std::uint64_t number = 0; rows.step(); ++number, pacer.add(16)) {
      try {
        read(number);
      } catch (const DamagedPosition& error) {
        complain(error);
      }
    }
  };
  std::uint64_t rows_digest = 0;
  Statement names(connection_,
                  "SELECT * FROM main.graph_name_rows WHERE game_id = ? ORDER BY name_id");
  for_each_row(names.with(graph_.id), [&](std::uint64_t id) {
    rows_digest = chain(rows_digest, coding_.name_checksum(id, checked_name(names, id)));
  });
  std::uint64_t rules_digest = chain(rows_digest, graph_.start);
  Statement rows(
      connection_,
      "SELECT * FROM main.graph_position_rows WHERE row_id BETWEEN ? AND ? ORDER BY row_id");
  for_each_row(rows.with(coding_.row_id(0), coding_.row_id(no_node)), [&](std::uint64_t /*id*/) {
    const Row row = checked_row(rows);
    rules_digest = chain(rules_digest, row.rules_hash);
    rows_digest = chain(rows_digest, row.checksum);
    if (take) take(row.position);
  });
  return rules_digest == graph_.rules_digest && graph_.digest_with(rows_digest) == graph_.digest;
}

bool GraphStore::is_whole() try {
  if (graph_.rules) GraphBlocks(connection_, graph_).scan({});
  return scan({}, [](const DamagedPosition& error) { throw error; });
} catch (const DamagedFile&) {
  return false;
}

GraphStore::Row GraphStore::checked_row(const Statement& row) {
  using enum Statement::Type;
  // SQLite converts what is of another type, which the checksum could not tell from the real thing.
  bool fits =
      row.type(2) == text && row.type(12) == blob && (row.is_null(13) || row.type(13) == text);
  for (int column = 8; column <= 11; ++column)
    fits = fits && row.type(column) == (graph_.has_random_values ? real : null);
  const auto within = [&](int column, std::int64_t least, std::int64_t most) {
    fits = fits && row.is_integer(column) && row.integer(column) >= least &&
           row.integer(column) <= most;
    return fits ? row.integer(column) : least;
  };
  const auto last = static_cast<std::int64_t>(graph_.positions) - 1;
  GraphPosition position{
      static_cast<Node>(within(0, coding_.row_id(0), coding_.row_id(0) + last) - coding_.row_id(0)),
      std::string(row.bytes(2)), static_cast<Side>(within(3, 1, 2)),
      static_cast<int>(within(4, 0, INT32_MAX)), static_cast<Node>(within(5, 0, last))};
  within(1, graph_.id, graph_.id);
  Values& values = position.values;
  values.score = static_cast<int>(within(6, -graph_.max_score, graph_.max_score));
  values.is_endless = row.is_null(7);
  values.has_distance = !values.is_endless;
  if (values.has_distance) values.distance = static_cast<int>(within(7, 0, last));
  if (graph_.has_random_values)
    values.random = {row.real(8), row.real(9), row.real(10), row.real(11)};
  if (!row.is_null(13)) position.text = row.bytes(13);
  const std::uint64_t rules_hash = coding_.rules_hash(position, row.bytes(12));
  const std::uint64_t checksum = coding_.checksum(position, rules_hash);
  if (!fits || !coding_.read_moves(row.bytes(12), position) || !row.is_integer(14) ||
      static_cast<std::uint64_t>(row.integer(14)) != checksum)
    throw damage_at(position.board, "its row does not match its checksum");
  return {std::move(position), rules_hash, checksum};
}

std::string GraphStore::checked_name(const Statement& row, std::uint64_t name_id) {
  const bool is_text = row.type(2) == Statement::Type::text;
  std::string name(row.bytes(2));
  if (is_text && static_cast<std::uint64_t>(row.integer(1)) == name_id &&
      static_cast<std::uint64_t>(row.integer(3)) == coding_.name_checksum(name_id, name))
    return name;
  throw damage_at("", "a move's name does not match its checksum");
}

const GraphPosition& GraphStore::keep(GraphPosition position) {
  if (const auto cached = positions_.find(position.id); cached != positions_.end())
    return cached->second;
  make_room(position.board.size() + position.text.value_or("").size() +
            position.moves.size() * sizeof(GraphPosition::Link));
  return positions_[position.id] = std::move(position);
}

// Without more, it begins anew.
void GraphStore::make_room(std::size_t bytes) {
  constexpr std::size_t bytes_per_entry = sizeof(GraphPosition) + 80;
  constexpr std::size_t step = 128 << 10;
  if ((cached_bytes_ += bytes + bytes_per_entry) <= claimed_bytes_) return;
  if (!claim_.try_resize(cached_bytes_ + step)) {
    positions_.clear();
    names_.clear();
    cached_bytes_ = bytes + bytes_per_entry;
    claim_.resize(cached_bytes_ + step);
  }
  claimed_bytes_ = cached_bytes_ + step;
}

DamagedPosition GraphStore::damage_at(std::string_view board, const char* cause) const {
  return {connection_.label(), graph_.name, std::string(board), cause};
}

}  // namespace plybase
