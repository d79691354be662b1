#include "builder/shards/shard_cache.h"

#include <boost/align/align_up.hpp>
#include <boost/icl/interval_set.hpp>

#include "base/errors.h"
#include "base/large_array.h"

namespace plybase {

// One stretch of huge pages, handed out in parts. Shards come and go by the thousand; here they
// cost no page faults, and cannot leave the process larger than it was told to be.
class ShardCache::Arena {
 public:
  explicit Arena(std::size_t bytes) : free_(Stretch(0, bytes)) { memory_.grow_and_discard(bytes); }

  // The lowest free place, so that pages beyond the need stay untouched. Null if there is none.
  std::byte* take(std::size_t bytes) {
    for (const Stretch& stretch : free_) {
      const Stretch wanted = whole_lines(stretch.lower(), bytes);
      if (wanted.upper() > stretch.upper()) continue;
      free_ -= wanted;
      return &memory_[wanted.lower()];
    }
    return nullptr;
  }
  void give_back(std::byte* place, std::size_t bytes) {
    free_ += whole_lines(place - memory_.data(), bytes);
  }

 private:
  using Stretch = boost::icl::right_open_interval<std::size_t>;

  static Stretch whole_lines(std::size_t start, std::size_t bytes) {
    return {start, start + boost::alignment::align_up(bytes, 64)};
  }

  LargeArray<std::byte> memory_;
  boost::icl::interval_set<std::size_t, std::less, Stretch> free_;
};

void ShardCache::resize(std::uint64_t bytes) {
  arena_.reset();
  arena_ = std::make_shared<Arena>(capacity_ = bytes);
}

HeldShard ShardCache::hold(const Layer& layer, std::size_t number, std::size_t data_bytes,
                           const Fill& fill) {
  std::unique_lock held(lock_);
  std::shared_ptr<Entry> entry = find({layer.pieces(), number});
  if (!entry) entry = add({layer.pieces(), number}, layer.shards[number], data_bytes);
  held.unlock();
  const std::scoped_lock alone(entry->filling);
  if (!entry->is_filled) fill(entry->shard);
  entry->is_filled = true;
  return {entry, &entry->shard};
}

HeldShard ShardCache::hold_if_there(const Layer& layer, std::size_t number) {
  const std::scoped_lock held(lock_);
  const std::shared_ptr<Entry> entry = find({layer.pieces(), number});
  return entry ? HeldShard(entry, &entry->shard) : nullptr;
}

void ShardCache::put_aside(const Layer& layer, std::size_t number) {
  const std::scoped_lock held(lock_);
  turns_.splice(turns_.begin(), turns_, entries_.at({layer.pieces(), number})->turn);
}

void ShardCache::drop(const Layer& layer, std::size_t number) {
  const std::scoped_lock held(lock_);
  const auto entry = entries_.find({layer.pieces(), number});
  if (entry != entries_.end()) remove(entry);
}

void ShardCache::drop(int pieces) {
  const std::scoped_lock held(lock_);
  for (auto entry = entries_.lower_bound({pieces, 0});
       entry != entries_.end() && entry->first.first == pieces;)
    remove(entry++);
}

std::shared_ptr<ShardCache::Entry> ShardCache::find(Name name) {
  const auto found = entries_.find(name);
  if (found == entries_.end()) return nullptr;
  turns_.splice(turns_.end(), turns_, found->second->turn);
  return found->second;
}

std::shared_ptr<ShardCache::Entry> ShardCache::add(Name name, const ShardInfo& info,
                                                   std::size_t data_bytes) {
  auto entry = std::make_shared<Entry>();
  entry->bytes = info.index_bytes() + data_bytes;
  std::byte* place = arena_->take(entry->bytes);
  for (auto turn = turns_.begin(); place == nullptr && turn != turns_.end();) {
    const auto oldest = entries_.find(*turn++);
    if (oldest->second.use_count() > 1) continue;
    // The count alone does not order the last holder's reads before the next one's writes.
    std::atomic_thread_fence(std::memory_order_acquire);
    remove(oldest);
    place = arena_->take(entry->bytes);
  }
  if (place == nullptr) {
    entry->overflow.resize(entry->bytes);
    place = entry->overflow.data();
  }
  entry->shard = {info,
                  {reinterpret_cast<Part*>(place), info.parts},
                  reinterpret_cast<IndexedWord*>(place + info.parts * sizeof(Part)),
                  place + info.index_bytes()};
  entry->turn = turns_.insert(turns_.end(), name);
  return entries_[name] = entry;
}

void ShardCache::remove(Entries::iterator entry) {
  ensure(entry->second.use_count() == 1, "a shard is dropped while it is held");
  const Entry& gone = *entry->second;
  if (gone.overflow.empty())
    arena_->give_back(reinterpret_cast<std::byte*>(gone.shard.parts.data()), gone.bytes);
  turns_.erase(gone.turn);
  entries_.erase(entry);
}

}  // namespace plybase
