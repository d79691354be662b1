// What runs on the device, a thread for each class. nvcc compiles it for a GPU, and the ordinary
// compiler for the host back end. It reads nothing but flat tables, so it knows no game.
#pragma once

#include "builder/shards/shard.h"
#include "builder/shards/slice_masks.h"
#include "builder/shards/tally.h"

#ifdef __CUDACC__
#define PLYBASE_ON_DEVICE __host__ __device__ inline
#else
#define PLYBASE_ON_DEVICE inline
#endif

namespace plybase {

// An array in the device's memory.
template <class Item>
struct Table {
  const Item* items;
  std::size_t size;

  constexpr const Item* begin() const { return items; }
  constexpr const Item* end() const { return items + size; }
};

// SliceMasks and MoveMasks, flat.
struct SliceTable {
  Bits full_key;
  Table<Bits> lines;
  Table<Capture> captures;
  Table<Shift> shifts;
  Table<int> score_by_pieces;
  int line_score;
  bool has_candidates;
  bool must_capture;
  bool has_passes;
};
struct MoveTable {
  Table<Capture> captures;
  Table<Shift> shifts;
  // The children that count.
  Bits first_key;
  Bits last_key;
  // In the backward pass, the round's parts of the slice that the move leads into.
  Table<PartView> children;
};

constexpr Bits no_key = ~Bits{0};

// One move from the classes of one part.
struct FindJob {
  // The number of its first thread.
  std::uint64_t first_item;
  PartView parents;
  SliceTable slice;
  MoveTable move;
  SliceTable target;
  // If there is no bitmap, each class writes two keys or no_key: its child, and that after a pass.
  Word* bitmap;
  Bits* keys;
};

// A round's moves from the classes of one part.
struct SolveJob {
  std::uint64_t first_item;
  // Its values are those of the round before, or null in the first.
  PartView parents;
  SliceTable slice;
  Table<MoveTable> moves;
  bool is_last_round;
  std::byte* values;
  // Set if a child is missing.
  Word* fault;
};

namespace on_device {

PLYBASE_ON_DEVICE int count_bits(Bits bits) {
#ifdef __CUDA_ARCH__
  return __popcll(bits);
#else
  return count(bits);
#endif
}

PLYBASE_ON_DEVICE void set_bit(Word* bitmap, Bits place) {
#ifdef __CUDA_ARCH__
  atomicOr(bitmap + place / 32, Word{1} << place % 32);
#else
  bitmap[place / 32] |= Word{1} << place % 32;
#endif
}

// The last of `size` items whose `measure` is at most `most`, or else the first.
template <class Item, class Field>
PLYBASE_ON_DEVICE const Item* last_up_to(const Item* items, std::size_t size, Field Item::*measure,
                                         Bits most) {
  for (; size > 1; size -= size / 2) items += items[size / 2].*measure <= most ? size / 2 : 0;
  return items;
}

// The place of the set bit that has this index.
PLYBASE_ON_DEVICE Bits place_of(IndexedWord word, Word index) {
  Word bits = word.bits;
  for (; index > word.first_index; --index) bits &= bits - 1;
  return count_bits((bits & (0 - bits)) - 1);
}

PLYBASE_ON_DEVICE Word index_at(IndexedWord word, Bits place) {
  return word.first_index + count_bits(word.bits & low_bits(place % 32));
}

PLYBASE_ON_DEVICE Bits key_at(const PartView& part, Word index) {
  if (part.groups == 0) return sparse_key(part.words[index]);
  const IndexedWord* leaves = part.words + part.groups;
  const IndexedWord* leaf = last_up_to(leaves, part.leaves, &IndexedWord::first_index, index);
  const IndexedWord* group =
      last_up_to(part.words, part.groups, &IndexedWord::first_index, leaf - leaves);
  return part.first_key + (group - part.words) * keys_per_group +
         place_of(*group, leaf - leaves) * 32 + place_of(*leaf, index);
}

// The part's number of classes if it lacks the key.
PLYBASE_ON_DEVICE Word index_of(const PartView& part, Bits key) {
  if (key < part.first_key || key > part.last_key) return part.classes;
  if (part.groups == 0) {
    Word index = 0;
    for (Word size = part.classes; size > 1; size -= size / 2)
      index += sparse_key(part.words[index + size / 2]) <= key ? size / 2 : 0;
    return sparse_key(part.words[index]) == key ? index : part.classes;
  }
  const IndexedWord group = part.words[(key - part.first_key) >> group_bits];
  if (!has(group.bits, key / 32 % 32)) return part.classes;
  const IndexedWord leaf = part.words[part.groups + index_at(group, key / 32)];
  return has(leaf.bits, key % 32) ? index_at(leaf, key) : part.classes;
}

PLYBASE_ON_DEVICE Bits least_image(Table<Shift> shifts, Bits key) {
  Bits least = no_key;
  Bits image = 0;
  for (const Shift& shift : shifts) {
    image |= shift.applied_to(key);
    if (shift.ends_image == 0) continue;
    least = image < least ? image : least;
    image = 0;
  }
  return least;
}

PLYBASE_ON_DEVICE Bits flipped_by(Table<Capture> captures, Bits key) {
  Bits flipped = 0;
  for (const Capture& capture : captures)
    flipped |= (key & (capture.flipped | capture.anchor)) == capture.anchor ? capture.flipped : 0;
  return flipped;
}

PLYBASE_ON_DEVICE bool is_ended_by_line(const SliceTable& slice, Bits key) {
  for (const Bits line : slice.lines) {
    if ((key & line) == 0) return true;
  }
  return false;
}

PLYBASE_ON_DEVICE bool has_placement(const SliceTable& slice, Bits key) {
  return slice.must_capture ? flipped_by(slice.captures, key) != 0 : slice.has_candidates;
}

PLYBASE_ON_DEVICE bool must_pass(const SliceTable& slice, Bits key) {
  return slice.has_passes && !has_placement(slice, key) && !is_ended_by_line(slice, key) &&
         has_placement(slice, key ^ slice.full_key);
}

// no_key if the move is not legal.
PLYBASE_ON_DEVICE Bits child_of(const SliceTable& slice, const MoveTable& move, Bits key) {
  const Bits flipped = flipped_by(move.captures, key);
  if (slice.must_capture && flipped == 0) return no_key;
  return least_image(move.shifts, slice.full_key & ~(key | flipped));
}

PLYBASE_ON_DEVICE bool counts(const MoveTable& move, Bits child) {
  return child != no_key && child >= move.first_key && child <= move.last_key;
}

}  // namespace on_device

struct FindKernel {
  Table<FindJob> jobs;

  PLYBASE_ON_DEVICE void operator()(std::uint64_t item) const {
    using namespace on_device;
    const FindJob& job = *last_up_to(jobs.items, jobs.size, &FindJob::first_item, item);
    const auto index = static_cast<Word>(item - job.first_item);
    const Bits key = key_at(job.parents, index);
    const Bits child =
        is_ended_by_line(job.slice, key) ? no_key : child_of(job.slice, job.move, key);
    const Bits passed = child != no_key && must_pass(job.target, child)
                            ? least_image(job.target.shifts, child ^ job.target.full_key)
                            : no_key;
    for (int slot = 0; slot < 2; ++slot) {
      const Bits found = slot == 0 ? child : passed;
      if (job.bitmap == nullptr) {
        job.keys[2 * index + slot] = counts(job.move, found) ? found : no_key;
      } else if (counts(job.move, found)) {
        set_bit(job.bitmap, found - job.move.first_key);
      }
    }
  }
};

template <class Value>
struct SolveKernel {
  Table<SolveJob> jobs;

  PLYBASE_ON_DEVICE void operator()(std::uint64_t item) const {
    using namespace on_device;
    const SolveJob& job = *last_up_to(jobs.items, jobs.size, &SolveJob::first_item, item);
    const auto index = static_cast<Word>(item - job.first_item);
    const Bits key = key_at(job.parents, index);
    const bool is_ended = is_ended_by_line(job.slice, key);
    const bool passes = must_pass(job.slice, key);
    const bool goes_on = passes || (!is_ended && has_placement(job.slice, key));
    Value value;
    if (job.parents.values != nullptr)
      value = reinterpret_cast<const Value*>(job.parents.values)[index];
    if (goes_on) add_children(job, passes ? key ^ job.slice.full_key : key, value);
    if (job.is_last_round) {
      if (goes_on) {
        value.take_means();
      } else {
        value.set_finished(is_ended ? job.slice.line_score
                                    : job.slice.score_by_pieces.items[count_bits(key)]);
      }
      if (passes) value.set_turned(value, 0);
      value.set_turned(value, 1);
    }
    reinterpret_cast<Value*>(job.values)[index] = value;
  }

  PLYBASE_ON_DEVICE static void add_children(const SolveJob& job, Bits key, Value& value) {
    using namespace on_device;
    for (const MoveTable& move : job.moves) {
      const Bits child = child_of(job.slice, move, key);
      if (!counts(move, child)) continue;
      const PartView* part =
          last_up_to(move.children.items, move.children.size, &PartView::first_key, child);
      const Word index = part == nullptr ? 0 : index_of(*part, child);
      if (part == nullptr || index == part->classes) {
        *job.fault = 1;
        return;
      }
      value.add(reinterpret_cast<const Value*>(part->values)[index]);
    }
  }
};

}  // namespace plybase
