// The builder's inner loops, over arrays of positions from one slice. Highway compiles them for
// each instruction set and picks one at run time. They are all integer, so the choice never changes
// a result.
//
// A position is one 32-bit word in either of two forms:
//
//     occupied   0 1 1 0 1 1 1 0     the slice
//     mover      0 1 0 0 0 1 1 0     the mover's pieces, on the board
//     key              1 0 0 1 1     the same with the empty cells squeezed out
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "games/slice_rules.h"

namespace plybase {

using Word = std::uint32_t;

// Kernels take up to this many positions at once.
constexpr std::size_t batch_size = 2048;
// They read and write whole vectors, so every array needs this much room past its last item.
constexpr std::size_t vector_slack = 64;
using Batch = std::array<Word, batch_size + vector_slack>;

// Moves bits to other places. Bits that travel the same distance go together, so that a symmetry
// and the squeeze to a key cost only a few masks and shifts.
class BitShuffle {
 public:
  struct Group {
    Word mask;
    int left;
    int right;
  };

  void add(int from, int to) {
    std::uint8_t& slot = slot_by_distance_[to - from + 31];
    if (slot == 0) {
      groups_[size_++] = {0, to > from ? to - from : 0, from > to ? from - to : 0};
      slot = size_;
    }
    groups_[slot - 1].mask |= Word{1} << from;
  }
  std::span<const Group> groups() const { return {groups_.data(), size_}; }

 private:
  std::array<Group, 32> groups_{};
  std::array<std::uint8_t, 63> slot_by_distance_{};
  std::uint8_t size_ = 0;
};

// 32 bits of a bitmap, and the number of set bits before them.
struct RankedWord {
  Word bits;
  Word rank;
};

// One placement, tried on many positions.
struct Placement {
  Word occupied = 0;
  bool must_capture = false;
  std::vector<Capture> captures;
};

namespace kernels {

// The least image of each word under the shuffles. `in` may be `out`.
void least_image(std::span<const BitShuffle> shuffles, const Word* in, std::size_t size, Word* out);

// For the positions where the placement is legal: the next mover's pieces, and the position's tag.
// Returns how many there are.
std::size_t place(const Placement& placement, const Word* movers, const Word* tags,
                  std::size_t size, Word* next_movers, Word* next_tags);

// Sets marks[i] to all ones where the opponent of movers[i] holds one of the lines, else to zero.
void mark_lines(std::span<const Bits> lines, const Word* movers, std::size_t size, Word* marks);
// The same where one of the captures applies.
void mark_captures(std::span<const Capture> captures, const Word* movers, std::size_t size,
                   Word* marks);
// Copies the items whose mark is set, or not set. Returns how many. `items` may be `out`.
std::size_t select(const Word* items, const Word* marks, bool marked, std::size_t size, Word* out);

// Appends a KeySet's words for a bitmap of `groups` times 32 words. Returns the number of keys.
std::size_t index_bitmap(const Word* bitmap, std::size_t groups, std::vector<RankedWord>& out);
// Replaces each key by its rank in the KeySet with these two levels. Returns whether it has them
// all.
bool rank_keys(const RankedWord* groups, const RankedWord* leaves, Word* keys, std::size_t size);
// The keys of `size` ranks from `first` on, whose leaf is in `group` or later.
void list_keys(const RankedWord* groups, const RankedWord* leaves, std::size_t group, Word first,
               std::size_t size, Word* out);

std::string instruction_set();

}  // namespace kernels
}  // namespace plybase
