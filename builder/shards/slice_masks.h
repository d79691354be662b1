// The rules as masks and shifts on the keys of one slice. They are all that a back end knows of a
// game.
#pragma once

#include <span>
#include <vector>

#include "builder/shards/key_pattern.h"
#include "games/rules.h"

namespace plybase {

// The image of the occupied cells that names their slice.
Bits slice_of(const Geometry& board, Bits occupied);

// A symmetry moves the bits of a key to other places. Bits that travel the same distance go
// together, so an image is a few such shifts. A list of them may hold several images in a row, of
// which the least counts.
struct Shift {
  Bits mask;
  // Towards the high bits.
  std::int32_t distance;
  std::int32_t ends_image;

  constexpr Bits applied_to(Bits key) const {
    return distance >= 0 ? (key & mask) << distance : (key & mask) >> -distance;
  }
};

// What tells whether the positions of a slice go on, and what they score if not.
struct SliceMasks {
  void prepare(const Rules& game, Bits slice);

  Bits occupied = 0;
  // A key's complement in this is the same position after a pass.
  Bits full_key = 0;
  bool has_passes = false;
  // Its lines are masks on keys.
  SliceRules rules;
  // Of all the candidate cells, if a placement must capture.
  std::vector<Capture> captures;
  // The slice's own symmetries, if the game has passes.
  std::vector<Shift> shifts;

 private:
  std::vector<Capture> of_one_cell_;
};

// One placement from a slice into the next layer.
struct MoveMasks {
  void prepare(const Rules& rules, Bits slice, bool slice_must_capture, int cell);

  // The keys that may lead into such children, and the children that such keys may have.
  std::vector<KeyPattern> parents_of(KeyPattern children) const;
  std::vector<KeyPattern> children_of(KeyPattern parents) const;

  Bits target = 0;
  Bits full_key = 0;
  bool must_capture = false;
  // No capture and no pass can turn a piece.
  bool keeps_colours = false;
  std::vector<Capture> captures;
  // From the pieces that the opponent keeps to the child's key.
  std::vector<Shift> shifts;
};

}  // namespace plybase
