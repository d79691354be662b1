#include <unordered_map>

#include "schema/hash.h"
#include "schema/rows_layout.h"

namespace plybase {
namespace {

class RowsStore final : public ClassStore {
 public:
  RowsStore(const Connection& connection, const GameInfo& game)
      : ClassStore(connection, game),
        seed_(game.seed()),
        at_or_after_(connection,
                     "SELECT * FROM main.class_rows WHERE game_id = ? AND class_key >= ? "
                     "ORDER BY class_key LIMIT 1") {}

  std::optional<Values> find(Position canonical, Detail /*detail*/) override {
    const MemoryClaim::InUse in_use(claim_);
    if (const auto cached = cache_.find(canonical); cached != cache_.end()) return cached->second;
    if (++misses_ == misses_before_reading_all && has_room_for(game().classes())) read_all();
    const std::string key = class_key(game().rules->geometry(), canonical);
    const std::optional<Row> row = first_row(at_or_after_.with(game().id, Blob{key}));
    if (row && row->record.position == canonical) {
      if (!has_room_for(cache_.size() + 1)) forget();
      return cache_[canonical] = row->record.values;
    }
    if (!is_gap_before(row, canonical)) throw damage_at(canonical, "its row is missing");
    return std::nullopt;
  }

  Position position_at(std::uint64_t class_id) override { return row_at(class_id).record.position; }

  void forget() override {
    const MemoryClaim::InUse in_use(claim_);
    cache_.clear();
    claim_.resize(0);
  }

  std::uint64_t scan(const LayerInfo& layer, const LayerScan& scan) override {
    const std::uint64_t first = game().first_class_id(layer.pieces);
    Statement rows(connection(),
                   "SELECT * FROM main.class_rows WHERE game_id = ? AND class_id >= ? AND "
                   "class_id < ? ORDER BY class_id LIMIT ?");
    rows.with(game().id, first, first + layer.classes, layer.classes + 1);
    std::uint64_t digest = 0;
    std::vector<ClassRecord> records;
    while (rows.step()) {
      try {
        const Row row = checked_row(rows);
        digest = chain(digest, row.checksum);
        if (scan.take) records.push_back(row.record);
      } catch (const DamagedClass& error) {
        scan.complain(error);
      }
      if (records.size() == 1024) scan.take(std::exchange(records, {}));
    }
    if (!records.empty()) scan.take(std::move(records));
    return digest;
  }

 private:
  static constexpr std::size_t misses_before_reading_all = 512;

  bool has_room_for(std::uint64_t classes) {
    constexpr std::size_t bytes_per_class = sizeof(ClassRecord) + 4 * sizeof(void*);
    return classes <= 1 << 16 && claim_.try_resize(classes * bytes_per_class);
  }

  // A scan costs a third as much for each class. What fails its check is left to a later lookup.
  void read_all() {
    cache_.reserve(game().classes());
    const auto keep = [&](const std::vector<ClassRecord>& records) {
      for (const auto& [position, values] : records) cache_.emplace(position, values);
    };
    for (const LayerInfo& layer : game().layers) scan(layer, {keep, [](const DamagedClass&) {}});
  }

  struct Row {
    std::uint64_t id;
    ClassRecord record;
    std::uint64_t checksum;
  };

  Row checked_row(const Statement& row) const {
    const auto position = position_of_key(game().rules->geometry(), row.bytes(2));
    const auto is_small_integer = [&](int column, int least) {
      return row.is_integer(column) && row.integer(column) >= least &&
             row.integer(column) <= max_cells;
    };
    if (!is_small_integer(3, -max_cells) || !is_small_integer(4, 0)) {
      throw damage_at(position, "its score or distance is out of range");
    }
    Values values{static_cast<int>(row.integer(3)), static_cast<int>(row.integer(4)), std::nullopt};
    // SQLite would read an empty text as 0.0, which the checksum cannot tell from the number.
    const auto random_type =
        game().has_random_values ? Statement::Type::real : Statement::Type::null;
    bool types_fit = true;
    for (int column = 5; column <= 8; ++column) {
      types_fit = types_fit && row.type(column) == random_type;
    }
    if (game().has_random_values) {
      values.random = {row.real(5), row.real(6), row.real(7), row.real(8)};
    }
    const auto id = static_cast<std::uint64_t>(row.integer(1));
    const auto checksum = static_cast<std::uint64_t>(row.integer(9));
    if (!position || !types_fit || checksum != class_checksum(seed_, id, row.bytes(2), values)) {
      throw damage_at(position, "its values do not match their checksum");
    }
    return {id, {*position, values}, checksum};
  }

  std::optional<Row> first_row(Statement& query) const {
    const Statement::ResetOnExit reset(query);
    return query.step() ? std::optional(checked_row(query)) : std::nullopt;
  }

  Row row_at(std::uint64_t class_id) const {
    Statement by_id(connection(),
                    "SELECT * FROM main.class_rows WHERE game_id = ? AND class_id = ?");
    const std::optional<Row> row = first_row(by_id.with(game().id, class_id));
    if (!row || row->id != class_id) throw damage_at(std::nullopt, "a row is missing");
    return *row;
  }

  // Whether `wanted` falls between `next`, or the end, and the row numbered just before that.
  bool is_gap_before(const std::optional<Row>& next, Position wanted) const {
    if (next && !stored_before(wanted, next->record.position)) return false;
    const std::uint64_t next_id = next ? next->id : game().classes();
    return next_id == 0 || stored_before(row_at(next_id - 1).record.position, wanted);
  }

  std::uint64_t seed_;
  Statement at_or_after_;
  std::uint64_t misses_ = 0;
  std::unordered_map<Position, Values, PositionHash> cache_;
  MemoryClaim claim_{MemoryUse::cache, [this] { cache_.clear(); }};
};

}  // namespace

std::unique_ptr<ClassStore> open_rows(const Connection& connection, const GameInfo& game) {
  return std::make_unique<RowsStore>(connection, game);
}

std::uint64_t class_checksum(std::uint64_t seed, std::uint64_t class_id, std::string_view key,
                             const Values& values) {
  Hasher hasher;
  hasher.number(class_id).text(key).number(values.score).number(values.distance);
  if (const auto& random = values.random) {
    hasher.real(random->win).real(random->draw).real(random->loss).real(random->score);
  }
  return hasher.result(seed);
}

std::uint64_t view_digest(const Connection& connection, const GameInfo& game) {
  ViewDigest digest;
  Statement positions(connection,
                      "SELECT * FROM main.position_rows WHERE game_id = ? ORDER BY board, to_move");
  for (positions.with(game.id); positions.step();) {
    digest.add_position(positions.bytes(1), positions.integer(2), positions.integer(3),
                        positions.integer(4), positions.integer(5));
  }
  Statement moves(connection,
                  "SELECT * FROM main.move_rows WHERE game_id = ? ORDER BY position_id, cell");
  for (moves.with(game.id); moves.step();) {
    digest.add_move(moves.integer(1), moves.integer(2), moves.bytes(3),
                    moves.is_null(4) ? std::nullopt : std::optional(moves.integer(4)));
  }
  return digest.result();
}

}  // namespace plybase
