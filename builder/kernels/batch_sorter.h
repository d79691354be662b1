// Tells the positions of one slice apart by how they go on, a batch at a time.
#pragma once

#include <utility>

#include "builder/kernels/kernels.h"

namespace plybase {

template <class Key>
class BatchSorter {
 public:
  const SliceMasks& slice() const { return slice_; }
  const KeyKernels<Key>& run() const { return run_; }

  void prepare(const Rules& rules, Bits slice) {
    if (!std::exchange(is_prepared_, true) || slice_.occupied != slice)
      slice_.prepare(rules, slice);
  }

  // Returns false, and marks nothing, if the slice has no line.
  bool mark_ended_by_line(const Key* keys, std::size_t size) {
    if (slice_.rules.ending_lines.empty()) return false;
    run_.mark_lines(slice_.rules.ending_lines, keys, size, marks_.data());
    return true;
  }

  // Where no line has ended the game.
  void mark_with_placement(const Key* keys, std::size_t size) {
    if (slice_.rules.must_capture)
      return run_.mark_captures(slice_.captures, keys, size, marks_.data());
    std::fill_n(marks_.begin(), size, slice_.rules.candidates != 0 ? ~Key{0} : 0);
  }
  bool all_have_placement() const {
    return !slice_.rules.must_capture && slice_.rules.candidates != 0;
  }

  void mark_within(Bits first, Bits last, const Key* keys, std::size_t size) {
    run_.mark_within(first, std::min<Bits>(last, ~Key{0}), keys, size, marks_.data());
  }

  std::size_t select(const Key* items, bool marked, std::size_t size, Key* out) const {
    return run_.select(items, marks_.data(), marked, size, out);
  }

  void pass(Key* keys, std::size_t size) const {
    const auto full = static_cast<Key>(slice_.full_key);
    for (std::size_t i = 0; i < size; ++i) keys[i] ^= full;
  }

 private:
  const KeyKernels<Key>& run_ = kernels().of<Key>();
  SliceMasks slice_;
  bool is_prepared_ = false;
  Batch<Key> marks_{};
};

}  // namespace plybase
