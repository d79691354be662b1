// The backward pass holds some parents and as many of their children as fit. If that is not all of
// them, it takes several rounds. Each makes a stretch of the moves, in the order of slice, cell and
// child's key. So every parent adds up its moves by rising cell, however the rounds fall, and a sum
// comes out the same to the last bit.
#pragma once

#include <optional>

#include "builder/kernels/kernels.h"
#include "builder/shards/shard_cache.h"

namespace plybase {

struct MovePlace {
  Bits slice = 0;
  int cell = 0;
  Bits child_key = 0;

  static constexpr MovePlace after_all() { return {~Bits{0}, max_cells + 1, 0}; }
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 flags the 0 in the code that it generates.
  auto operator<=>(const MovePlace&) const = default;
};

struct RoundPlan {
  // The first move of the round, and that of the next.
  MovePlace from;
  MovePlace to = MovePlace::after_all();
  // The numbers of the children's shards.
  std::vector<std::size_t> shards;

  bool touches(Bits slice) const {
    return from <= MovePlace{slice, max_cells} && MovePlace{slice} < to;
  }
  bool is_first_of(Bits slice) const { return from <= MovePlace{slice}; }
  bool is_last_of(Bits slice) const { return MovePlace{slice, max_cells} < to; }
  // The first and the last child's key of a placement, if it is in this round.
  std::optional<std::pair<Bits, Bits>> keys_of(Bits slice, int cell) const;
};

struct RoundLimits {
  std::uint64_t bytes;
  std::uint64_t parts;
  std::size_t value_bytes;
};

std::vector<RoundPlan> plan_rounds(const Rules& rules, std::span<const HeldShard> parents,
                                   const Layer& children, RoundLimits limits);

// A round with its children in memory.
class Round : public RoundPlan {
 public:
  Round(RoundPlan plan, std::vector<HeldShard> children, std::size_t value_bytes);

  std::span<const HeldShard> children() const { return children_; }
  // Null if the round has none of that slice.
  const PartFinder* finder_for(Bits slice) const;

 private:
  std::vector<HeldShard> children_;
  std::vector<PartView> parts_;
  std::vector<Word> starts_;
  // These two have an item for each slice.
  std::vector<Bits> slices_;
  std::vector<PartFinder> finders_;
};

}  // namespace plybase
