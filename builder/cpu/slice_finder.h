// The forward pass's work on one slice: collect the keys that moves lead to, without duplicates,
// add the positions that follow a pass, and list those from which play goes on. One for each
// thread.
#pragma once

#include <span>
#include <vector>

#include "base/large_array.h"
#include "builder/cpu/key_set.h"
#include "builder/cpu/slice_moves.h"

namespace plybase {

// The positions of a slice that have a placement, as the mover's pieces.
struct OpenSlice {
  Word occupied = 0;
  Word candidates = 0;
  bool must_capture = false;
  std::size_t size = 0;
  // Has `vector_slack` more items than `size`.
  std::vector<Word> movers;
};

class SliceFinder {
 public:
  struct Found {
    Word classes = 0;
    std::uint64_t orientations = 0;
    OpenSlice open;
  };

  explicit SliceFinder(const Rules& rules) : rules_(rules) {}

  void begin(Word slice);
  void add(Position position);
  void add_children(const OpenSlice& parent, int cell);
  // Appends the slice's key set to `words`, unless it is empty.
  Found finish(std::vector<RankedWord>& words);

  // The open positions of a slice that was found before.
  OpenSlice reopen(Word slice, const KeySet& keys, Word classes);

 private:
  void describe(Word slice);
  template <class Visit>
  void for_each_batch(const KeySet& keys, Word classes, Visit visit);
  std::size_t keep_open(Word* movers, std::size_t& size);
  bool add_passes(std::size_t size);
  std::uint64_t count_orientations(const KeySet& keys, Word classes);
  OpenSlice take_open();

  const Rules& rules_;
  Word slice_ = 0;
  SliceRules slice_rules_;
  std::vector<Capture> cell_captures_;
  std::vector<Capture> all_captures_;
  std::vector<BitShuffle> to_key_;
  SliceMove move_;
  // One bit for each possible key; all zero between slices.
  LargeArray<Word> bitmap_;
  bool is_empty_ = true;
  std::vector<Word> open_;
  Batch keys_{};
  Batch movers_{};
  Batch stuck_{};
  Batch marks_{};
  Batch unused_tags_{};
  Batch images_{};
  // How many symmetries leave each position as it is.
  Batch unchanged_by_{};
};

}  // namespace plybase
