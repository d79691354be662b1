// The shards that are in memory. One that nobody holds stays until its room is needed.
#pragma once

#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>

#include "builder/shards/layer.h"

namespace plybase {

using HeldShard = std::shared_ptr<const Shard>;

// Safe on any thread.
class ShardCache {
 public:
  using Fill = std::function<void(const Shard&)>;

  ShardCache() { resize(0); }

  // While no shard is in memory.
  void resize(std::uint64_t bytes);
  std::uint64_t capacity() const { return capacity_; }

  // If the shard is not in memory, `fill` gets room for it and for `data_bytes` more.
  HeldShard hold(const Layer& layer, std::size_t number, std::size_t data_bytes, const Fill& fill);
  // Null if it is not in memory.
  HeldShard hold_if_there(const Layer& layer, std::size_t number);
  // Makes it the first to go.
  void put_aside(const Layer& layer, std::size_t number);
  // What is dropped must not be held.
  void drop(const Layer& layer, std::size_t number);
  void drop(int pieces);

 private:
  class Arena;
  using Name = std::pair<int, std::size_t>;
  struct Entry {
    Shard shard{};
    std::size_t bytes = 0;
    // In place of the arena, if all that is in there is held.
    std::vector<std::byte> overflow;
    std::list<Name>::iterator turn;
    std::mutex filling;
    bool is_filled = false;
  };
  using Entries = std::map<Name, std::shared_ptr<Entry>>;

  std::shared_ptr<Entry> find(Name name);
  std::shared_ptr<Entry> add(Name name, const ShardInfo& info, std::size_t data_bytes);
  void remove(Entries::iterator entry);

  std::mutex lock_;
  std::uint64_t capacity_ = 0;
  std::shared_ptr<Arena> arena_;
  Entries entries_;
  // The least recently used comes first.
  std::list<Name> turns_;
};

}  // namespace plybase
