// Where a back end leaves the keys of one task's targets. It counts their orientations and makes
// shards of them.
#pragma once

#include "builder/backend/parents.h"
#include "builder/storage/shard_maker.h"

namespace plybase {

class FoundKeys {
 public:
  FoundKeys(const Geometry& board, const ShardMaker& unused_maker)
      : board_(board), unused_maker_(unused_maker), maker_(unused_maker) {}

  // Targets come in order. This one leaves the bitmap all zero.
  void take_bitmap(const Target& target, Word* bitmap);
  // In any order, and with repeats. Leaves `keys` empty.
  void take_keys(const Target& target, std::vector<Bits>& keys);
  // Returns how many fewer orientations the classes have than the board has symmetries for each.
  std::uint64_t finish();

 private:
  void count_symmetric(const Target& target, const Word* bitmap);

  const Geometry& board_;
  const ShardMaker& unused_maker_;
  ShardMaker maker_;
  std::uint64_t missing_orientations_ = 0;
};

void sort_and_merge_keys(std::vector<Bits>& keys);
// Drops the repeats before it lets the list grow.
void make_room_for_keys(std::vector<Bits>& keys, std::size_t more);

}  // namespace plybase
