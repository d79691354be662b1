#include "builder/shards/slice_masks.h"

#include <utility>

namespace plybase {
namespace {

// Where each cell of a slice stands in its keys.
class KeyPlaces {
 public:
  explicit KeyPlaces(Bits slice) {
    std::uint8_t place = 0;
    for (const int cell : Cells(slice)) places_[cell] = place++;
  }

  int of(int cell) const { return places_[cell]; }
  Bits squeezed(Bits cells) const {
    Bits key = 0;
    for (const int cell : Cells(cells)) key |= bit(places_[cell]);
    return key;
  }
  void squeeze(std::vector<Capture>& captures) const {
    for (Capture& capture : captures)
      capture = {squeezed(capture.flipped), squeezed(capture.anchor)};
  }

 private:
  std::array<std::uint8_t, max_cells> places_{};
};

// From the keys of `slice`, an image for each symmetry that takes `occupied` to `target`.
void list_shifts(const Geometry& board, Bits slice, Bits occupied, Bits target,
                 std::vector<Shift>& shifts) {
  const KeyPlaces places(target);
  shifts.clear();
  for (const Symmetry& symmetry : board.symmetries()) {
    if (symmetry.apply(occupied) != target) continue;
    const std::size_t first = shifts.size();
    std::array<std::uint8_t, 2 * max_cells> slot_by_distance{};
    int from = 0;
    for (const int cell : Cells(slice)) {
      const int distance = places.of(symmetry.image(cell)) - from;
      std::uint8_t& slot = slot_by_distance[max_cells + distance];
      if (slot == 0) {
        shifts.push_back({0, distance, 0});
        slot = shifts.size() - first;
      }
      shifts[first + slot - 1].mask |= bit(from++);
    }
    if (shifts.size() == first) shifts.push_back({});
    shifts.back().ends_image = 1;
  }
}

}  // namespace

Bits slice_of(const Geometry& board, Bits occupied) {
  Bits least = occupied;
  for (const Symmetry& symmetry : board.symmetries())
    least = std::min(least, symmetry.apply(occupied));
  return least;
}

void SliceMasks::prepare(const Rules& game, Bits slice) {
  const KeyPlaces places(slice);
  occupied = slice;
  full_key = low_bits(count(slice));
  has_passes = game.has_passes();
  game.describe_slice(slice, rules);
  for (Bits& line : rules.ending_lines) line = places.squeezed(line);
  captures.clear();
  for (const int cell : Cells(rules.must_capture ? rules.candidates : 0)) {
    game.list_captures(slice, cell, of_one_cell_);
    captures.insert(captures.end(), of_one_cell_.begin(), of_one_cell_.end());
  }
  places.squeeze(captures);
  if (has_passes) list_shifts(game.geometry(), slice, slice, slice, shifts);
}

void MoveMasks::prepare(const Rules& rules, Bits slice, bool slice_must_capture, int cell) {
  target = slice_of(rules.geometry(), slice | bit(cell));
  full_key = low_bits(count(slice));
  must_capture = slice_must_capture;
  rules.list_captures(slice, cell, captures);
  if (!captures.empty()) KeyPlaces(slice).squeeze(captures);
  keeps_colours = captures.empty() && !rules.has_passes();
  list_shifts(rules.geometry(), slice, slice | bit(cell), target, shifts);
}

std::vector<KeyPattern> MoveMasks::parents_of(KeyPattern children) const {
  if (!keeps_colours) return {KeyPattern{}};
  std::vector<KeyPattern> patterns;
  KeyPattern parents;
  Bits reached = 0;
  for (const Shift& shift : shifts) {
    const Bits places = shift.applied_to(shift.mask);
    const Shift back{places, -shift.distance, 0};
    parents.mask |= back.applied_to(children.mask);
    parents.value |= back.applied_to(children.mask & ~children.value);
    reached |= places;
    if (shift.ends_image == 0) continue;
    // The piece just placed is never the child's mover's.
    if ((children.value & ~reached) == 0) patterns.push_back(parents);
    parents = {};
    reached = 0;
  }
  return patterns;
}

std::vector<KeyPattern> MoveMasks::children_of(KeyPattern parents) const {
  if (!keeps_colours) return {KeyPattern{}};
  std::vector<KeyPattern> patterns;
  KeyPattern children;
  for (const Shift& shift : shifts) {
    children.mask |= shift.applied_to(parents.mask);
    children.value |= shift.applied_to(parents.mask & ~parents.value);
    if (shift.ends_image != 0) patterns.push_back(std::exchange(children, {}));
  }
  return patterns;
}

}  // namespace plybase
