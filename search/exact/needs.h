// What is left of a line game. A side's need for a line is the set of the line's empty cells. It
// has none for a line that the other side has entered.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <span>

#include "games/rules.h"
#include "search/exact/lanes.h"

namespace plybase {

using Needs = std::span<Bits>;

PLYBASE_INLINE bool has_several(Bits cells) {
  return (cells & (cells - 1)) != 0;
}
PLYBASE_INLINE int first_of(Bits cells) {
  return std::countr_zero(cells);
}

// Room for the needs of every node on one path. A node writes its own just after its parent's.
class NeedsStack {
 public:
  explicit NeedsStack(const Rules& rules)
      : lines_(rules.lines()),
        // Most of it is never touched, so it is not cleared.
        // NOLINTNEXTLINE(modernize-avoid-c-arrays)
        room_(std::make_unique_for_overwrite<Bits[]>(2 * (max_cells + 4) * (lines_.size() + 1))),
        top_(room_.get()) {}

  Needs push(Bits own, Bits other) {
    Bits* first = top_;
    for (const Bits line : lines_) {
      if ((line & other) == 0) *top_++ = line & ~own;
    }
    return {first, top_};
  }

 private:
  const std::vector<Bits>& lines_;
  std::unique_ptr<Bits[]> room_;  // NOLINT(modernize-avoid-c-arrays)
  Bits* top_;
};

// One side's needs, with what every node wants to know of them.
struct LiveNeeds {
  Needs needs;
  // The cells that are in any need, and those that are a need alone.
  Bits cells = 0;
  Bits threats = 0;

  Bits* end() const { return needs.data() + needs.size(); }
};

// Writes to `room` the needs that are left once the side has `taken` some cells and `lost` others,
// if it has just `moves` more.
PLYBASE_INLINE LiveNeeds needs_after(Needs before, Bits taken, Bits lost, int moves, Bits* room) {
  LiveNeeds live;
  std::size_t size = 0;
  for (const Bits old : before) {
    const Bits need = old & ~taken;
    const Bits is_live =
        static_cast<Bits>((old & lost) == 0) & static_cast<Bits>(count(need) <= moves);
    room[size] = need;
    size += is_live;
    live.cells |= need & -is_live;
    live.threats |= need & -(is_live & static_cast<Bits>(!has_several(need)));
  }
  live.needs = {room, size};
  return live;
}

// The side's pieces that are part of a line which it can still make. The rest are dead: with these
// and the empty cells, positions that differ only in dead pieces have one key.
PLYBASE_INLINE Bits live_pieces(const std::vector<Bits>& lines, Bits own, Bits usable, int moves) {
  Bits cells = 0;
  for (const Bits line : lines) {
    cells |= line & -(static_cast<Bits>((line & ~(own | usable)) == 0) &
                      static_cast<Bits>(count(line & ~own) <= moves));
  }
  return cells & own;
}

// The least image of a key's two words, so that mirrored positions share an entry.
inline std::pair<Bits, Bits> least_image(const Geometry& board, Bits low, Bits high) {
  std::pair least(low, high);
  for (const Symmetry& symmetry : std::span(board.symmetries()).subspan(1)) {
    const Bits image = symmetry.apply(low);
    if (image <= least.first) least = std::min(least, {image, symmetry.apply(high)});
  }
  return least;
}

// Erdős and Selfridge's potential: a need of n cells counts 2^-n. Rounded up, so that it stays a
// bound.
constexpr int whole_potential = 1 << 16;
PLYBASE_INLINE int potential_of(Bits need) {
  return whole_potential >> std::min(count(need), 16);
}

// For each cell, the potential of the needs that it is in, and the cells that are in all of those.
// Such a cell dominates it: it serves and spoils every line that this one does.
class CellWeights {
 public:
  PLYBASE_INLINE explicit CellWeights(Bits cells) {
    for (const int cell : Cells(cells)) {
      weights_[cell] = 0;
      dominating_[cell] = cells ^ bit(cell);
    }
  }

  PLYBASE_INLINE void add(Needs needs, int factor, Bits cells = ~Bits{0}) {
    for (const Bits need : needs) {
      const int weight = potential_of(need) / 4 * factor + sign(factor);
      for (const int cell : Cells(need & cells)) {
        weights_[cell] += weight;
        dominating_[cell] &= need;
      }
    }
  }

  PLYBASE_INLINE Bits dominating(int cell) const { return dominating_[cell]; }

  // Of cells that are not none.
  PLYBASE_INLINE int heaviest(Bits cells) const {
    int best = first_of(cells);
    for (const int cell : Cells(cells & (cells - 1)))
      best = weights_[cell] > weights_[best] ? cell : best;
    return best;
  }

  // Each of the other `cells` is dominated by one of these.
  PLYBASE_INLINE Bits undominated(Bits cells) const {
    for (const int cell : Cells(cells)) cells ^= (dominating_[cell] & cells) != 0 ? bit(cell) : 0;
    return cells;
  }
  // Each of the other `cells` dominates one of these.
  PLYBASE_INLINE Bits undominating(Bits cells) const {
    for (const int cell : Cells(cells)) cells &= has(cells, cell) ? ~dominating_[cell] : cells;
    return cells;
  }

 private:
  std::array<int, max_cells> weights_;
  std::array<Bits, max_cells> dominating_;
};

}  // namespace plybase
