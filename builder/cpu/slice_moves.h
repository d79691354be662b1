// What is the same for all positions of a slice, worked out once: its symmetries, where each
// placement leads, and the masks that the kernels test.
#pragma once

#include <vector>

#include "builder/cpu/kernels.h"
#include "games/rules.h"

namespace plybase {

// The image of the occupied cells that names their slice.
Word slice_of(const Geometry& board, Bits occupied);

// From a key of the slice to the mover's pieces on the board.
BitShuffle unsqueeze(Word slice);

// From the mover's pieces among `occupied` to a key of its slice: one shuffle for each symmetry
// that takes `occupied` there. There are several only if the slice is symmetric.
void shuffles_to_key(const Geometry& board, Bits occupied, Word slice,
                     std::vector<BitShuffle>& out);

// One placement from a slice into the next layer.
class SliceMove {
 public:
  void prepare(const Rules& rules, Word slice, bool must_capture, int cell);

  Word target_slice() const { return target_slice_; }
  // For each position where the move is legal: its child's key, and its own tag. Returns how many.
  std::size_t apply(const Word* movers, const Word* tags, std::size_t size, Word* child_keys,
                    Word* child_tags) const;

 private:
  Placement placement_;
  Word target_slice_ = 0;
  std::vector<BitShuffle> to_key_;
};

}  // namespace plybase
