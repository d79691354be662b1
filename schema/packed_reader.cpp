#include <deque>
#include <map>
#include <utility>

#include "schema/hash.h"
#include "schema/packed_layout.h"

namespace plybase {
namespace {

constexpr std::string_view select_blocks =
    "SELECT class_key, class_id, checksum, data FROM main.blocks WHERE game_id = ? AND ";

class PackedStore final : public ClassStore {
 public:
  PackedStore(const Connection& connection, const GameInfo& game)
      : ClassStore(connection, game),
        seed_(game.seed()),
        at_or_before_(connection, query("class_key <= ? ORDER BY class_key DESC LIMIT 1")) {}

  std::optional<Values> find(Position canonical, Detail detail) override {
    const MemoryClaim::InUse in_use(claim_);
    Entry* entry = cached_block_around(canonical);
    if (entry == nullptr) entry = load_block_for(canonical);
    try {
      const auto index = entry == nullptr ? std::nullopt : entry->block.keys().find(canonical);
      if (!index) return std::nullopt;
      return detail == Detail::all ? entry->block.values(*index)
                                   : entry->block.minimax_values(*index);
    } catch (const BadBlock&) {
      throw damage_at(canonical, "its block is malformed");
    }
  }

  Position position_at(std::uint64_t class_id) override {
    if (starts_.empty()) read_starts();
    const auto after = starts_.upper_bound(class_id);
    const std::optional<Entry> entry = after == starts_.begin()
                                           ? std::nullopt
                                           : first_block(at_or_before_, std::prev(after)->second);
    if (!entry || class_id - entry->class_id >= entry->block.size()) {
      throw damage_at(std::nullopt, "a block is missing");
    }
    return entry->block.keys().position(class_id - entry->class_id);
  }

  void forget() override {
    const MemoryClaim::InUse in_use(claim_);
    empty_cache();
    claim_.resize(0);
  }

  std::uint64_t scan(const LayerInfo& layer, const LayerScan& scan) override {
    Statement rows(connection(),
                   query("class_key >= ? AND class_key < ? ORDER BY class_key LIMIT ?"));
    const std::string from(1, static_cast<char>(layer.pieces));
    const std::string to(1, static_cast<char>(layer.pieces + 1));
    rows.with(game().id, Blob{from}, Blob{to}, layer.classes + 1);
    std::uint64_t digest = 0;
    std::optional<std::uint64_t> next_id = game().first_class_id(layer.pieces);
    while (rows.step()) {
      std::vector<ClassRecord> records;
      try {
        Entry entry = checked_block(rows);
        if (next_id && entry.class_id != next_id) {
          throw damage_at(entry.first, "the block before this position's is missing");
        }
        next_id = entry.class_id + entry.block.size();
        digest = chain(digest, unpack(entry, scan.take ? &records : nullptr));
      } catch (const DamagedClass& error) {
        next_id.reset();
        records.clear();
        scan.complain(error);
      }
      if (!records.empty()) scan.take(std::move(records));
    }
    return digest;
  }

 private:
  static constexpr std::size_t most_cached_bytes = 256 << 20;

  struct Entry {
    std::uint64_t class_id;
    Position first;
    Position last;
    Block block;
    std::size_t bytes = sizeof(Entry) + block.bytes_held();
    bool was_reused = false;
  };
  struct StoredOrder {
    bool operator()(Position a, Position b) const { return stored_before(a, b); }
  };

  static std::string query(std::string_view rest) {
    return std::string(select_blocks).append(rest);
  }

  Entry checked_block(const Statement& row) const {
    const auto first = position_of_key(game().rules->geometry(), row.bytes(0));
    const auto class_id = static_cast<std::uint64_t>(row.integer(1));
    if (!first || static_cast<std::uint64_t>(row.integer(2)) !=
                      block_checksum(seed_, class_id, row.bytes(0), row.bytes(3))) {
      throw damage_at(first, "the block that starts here does not match its checksum");
    }
    try {
      Block block(row.bytes(3), *game().rules);
      if (block.keys().position(0) != *first) throw BadBlock();
      if (block.has_random_values() != game().stores_random_values(first->pieces())) {
        throw damage_at(
            first,
            "the block that starts here does not hold the values that its game's entry names");
      }
      const Position last = block.keys().position(block.size() - 1);
      return {class_id, *first, last, std::move(block)};
    } catch (const BadBlock&) {
      throw damage_at(first, "the block that starts here is malformed");
    }
  }

  // Returns the block's content hash.
  std::uint64_t unpack(Entry& entry, std::vector<ClassRecord>* records) const {
    try {
      if (records != nullptr) {
        records->reserve(entry.block.size());
        for (const Position position : entry.block.keys().positions()) {
          records->push_back({position, entry.block.values(records->size())});
        }
      }
      return entry.block.content_hash();
    } catch (const BadBlock&) {
      throw damage_at(entry.first, "the block that starts here is malformed");
    }
  }

  std::optional<Entry> first_block(Statement& rows, Position position) const {
    const Statement::ResetOnExit reset(rows);
    rows.with(game().id, Blob{class_key(game().rules->geometry(), position)});
    return rows.step() ? std::optional(checked_block(rows)) : std::nullopt;
  }

  void read_starts() {
    constexpr std::size_t bytes_per_start = 64;
    starts_claim_.require(game().classes() / classes_per_block(game()) * bytes_per_start,
                          "drawing from all classes of " + game().rules->name());
    Statement rows(connection(),
                   "SELECT class_id, class_key FROM main.blocks WHERE game_id = ? LIMIT ?");
    for (rows.with(game().id, game().classes()); rows.step();) {
      const auto first = position_of_key(game().rules->geometry(), rows.bytes(1));
      if (first) starts_[rows.integer(0)] = *first;
    }
  }

  Entry* cached_block_around(Position position) {
    const auto after = cache_.upper_bound(position);
    if (after == cache_.begin()) return nullptr;
    Entry& entry = std::prev(after)->second;
    if (stored_before(entry.last, position)) return nullptr;
    entry.was_reused = true;
    return &entry;
  }

  // Null if the position falls between two blocks that follow each other.
  Entry* load_block_for(Position position) {
    std::optional<Entry> before = first_block(at_or_before_, position);
    const bool is_in_order = !before || !stored_before(position, before->first);
    if (before && is_in_order && !stored_before(before->last, position)) {
      return &keep(std::move(*before));
    }

    Statement next(connection(), query("class_key > ? ORDER BY class_key LIMIT 1"));
    const std::optional<Entry> after = first_block(next, position);
    const std::uint64_t gap_start = before ? before->class_id + before->block.size() : 0;
    if (!is_in_order || (after && !stored_before(position, after->first)) ||
        gap_start != (after ? after->class_id : game().classes())) {
      throw damage_at(position, "its block is missing");
    }
    return nullptr;
  }

  void empty_cache() {
    cache_.clear();
    oldest_first_.clear();
    cached_bytes_ = 0;
  }

  Entry& keep(Entry entry) {
    for (cached_bytes_ += entry.bytes;
         (cached_bytes_ > most_cached_bytes || !claim_.try_resize(cached_bytes_)) &&
         !cache_.empty();
         oldest_first_.pop_front()) {
      const auto oldest = cache_.find(oldest_first_.front());
      // A second chance keeps the few blocks near the start, which most lookups pass through.
      if (std::exchange(oldest->second.was_reused, false)) {
        oldest_first_.push_back(oldest->first);
      } else {
        cached_bytes_ -= oldest->second.bytes;
        cache_.erase(oldest);
      }
    }
    const Position first = entry.first;
    const auto [place, is_new] = cache_.emplace(first, std::move(entry));
    if (!is_new) throw damage_at(first, "two blocks start here");
    oldest_first_.push_back(first);
    return place->second;
  }

  std::uint64_t seed_;
  Statement at_or_before_;
  std::map<Position, Entry, StoredOrder> cache_;
  // The first class of each block, by its id. Unchecked: it only says where to look.
  std::map<std::uint64_t, Position> starts_;
  std::deque<Position> oldest_first_;
  std::size_t cached_bytes_ = 0;
  MemoryClaim claim_{MemoryUse::cache, [this] { empty_cache(); }};
  MemoryClaim starts_claim_;
};

}  // namespace

std::unique_ptr<ClassStore> open_packed(const Connection& connection, const GameInfo& game) {
  return std::make_unique<PackedStore>(connection, game);
}

}  // namespace plybase
