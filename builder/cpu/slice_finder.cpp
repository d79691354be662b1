#include "builder/cpu/slice_finder.h"

namespace plybase {

void SliceFinder::begin(Word slice) {
  slice_ = slice;
  is_empty_ = true;
  bitmap_.grow_and_discard(KeySet::groups_for(count(slice)) * 32);
}

void SliceFinder::add(Position position) {
  shuffles_to_key(rules_.geometry(), position.occupied(), slice_, to_key_);
  keys_[0] = static_cast<Word>(position.mover);
  kernels::least_image(to_key_, keys_.data(), 1, keys_.data());
  bitmap_.data()[keys_[0] / 32] |= Word{1} << keys_[0] % 32;
  is_empty_ = false;
}

void SliceFinder::add_children(const OpenSlice& parent, int cell) {
  move_.prepare(rules_, parent.occupied, parent.must_capture, cell);
  ensure(move_.target_slice() == slice_, "a move leads into another slice");
  Word* bitmap = bitmap_.data();
  for (std::size_t first = 0; first < parent.size; first += batch_size) {
    const Word* movers = &parent.movers[first];
    const std::size_t legal = move_.apply(movers, movers, std::min(batch_size, parent.size - first),
                                          keys_.data(), unused_tags_.data());
    // Neighbours often share a word of the bitmap, and would wait for each other's stores. Two
    // halves in step keep the processor busy meanwhile.
    const std::size_t half = (legal + 1) / 2;
    for (std::size_t i = 0; i < half; ++i) {
      for (const Word key : {keys_[i], keys_[legal - half + i]}) {
        bitmap[key / 32] |= Word{1} << key % 32;
      }
    }
    is_empty_ = is_empty_ && legal == 0;
  }
}

void SliceFinder::describe(Word slice) {
  slice_ = slice;
  rules_.describe_slice(slice, slice_rules_);
  shuffles_to_key(rules_.geometry(), slice, slice, to_key_);
  all_captures_.clear();
  if (!slice_rules_.must_capture) return;
  for (const int cell : Cells(slice_rules_.candidates)) {
    rules_.list_captures(slice, cell, cell_captures_);
    all_captures_.insert(all_captures_.end(), cell_captures_.begin(), cell_captures_.end());
  }
}

// Fills keys_ and movers_ with one batch after another.
template <class Visit>
void SliceFinder::for_each_batch(const KeySet& keys, Word classes, Visit visit) {
  const BitShuffle to_board = unsqueeze(slice_);
  for (Word first = 0; first < classes; first += batch_size) {
    const std::size_t size = std::min<std::size_t>(batch_size, classes - first);
    keys.list(first, size, keys_.data());
    kernels::least_image({&to_board, 1}, keys_.data(), size, movers_.data());
    visit(size);
  }
}

// Shrinks `movers` and `size` to the positions that have a placement. Puts the others in stuck_,
// except those that a line has ended, and returns how many.
std::size_t SliceFinder::keep_open(Word* movers, std::size_t& size) {
  if (!slice_rules_.ending_lines.empty()) {
    kernels::mark_lines(slice_rules_.ending_lines, movers, size, marks_.data());
    size = kernels::select(movers, marks_.data(), false, size, movers);
  }
  if (slice_rules_.candidates == 0) size = 0;
  if (!slice_rules_.must_capture) return 0;
  kernels::mark_captures(all_captures_, movers, size, marks_.data());
  const std::size_t stuck = kernels::select(movers, marks_.data(), false, size, stuck_.data());
  size = kernels::select(movers, marks_.data(), true, size, movers);
  return stuck;
}

// Returns whether one of the positions after a pass was new.
bool SliceFinder::add_passes(std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) movers_[i] = stuck_[i] ^ slice_;
  keep_open(movers_.data(), size);
  kernels::least_image(to_key_, movers_.data(), size, keys_.data());
  std::size_t added = 0;
  for (std::size_t i = 0; i < size; ++i) {
    Word& word = bitmap_.data()[keys_[i] / 32];
    const Word mask = Word{1} << keys_[i] % 32;
    movers_[added] = movers_[i];
    added += (word & mask) == 0 ? 1 : 0;
    word |= mask;
  }
  open_.insert(open_.end(), movers_.data(), movers_.data() + added);
  return added != 0;
}

// A class has as many orientations as there are symmetries, divided by the number that leave it
// unchanged. Only the slice's own symmetries can.
std::uint64_t SliceFinder::count_orientations(const KeySet& keys, Word classes) {
  const std::uint64_t symmetries = rules_.geometry().symmetries().size();
  if (to_key_.size() == 1) return symmetries * classes;
  std::array<std::uint64_t, 9> classes_by_unchanged{};
  for_each_batch(keys, classes, [&](std::size_t size) {
    std::fill_n(unchanged_by_.begin(), size, 1);
    for (const BitShuffle& shuffle : std::span(to_key_).subspan(1)) {
      kernels::least_image({&shuffle, 1}, movers_.data(), size, images_.data());
      for (std::size_t i = 0; i < size; ++i) unchanged_by_[i] += images_[i] == keys_[i] ? 1 : 0;
    }
    for (std::size_t i = 0; i < size; ++i) ++classes_by_unchanged[unchanged_by_[i]];
  });
  std::uint64_t total = 0;
  for (std::size_t unchanged = 1; unchanged <= symmetries; unchanged *= 2) {
    total += classes_by_unchanged[unchanged] * (symmetries / unchanged);
  }
  return total;
}

OpenSlice SliceFinder::take_open() {
  const std::size_t size = open_.size();
  open_.resize(size == 0 ? 0 : size + vector_slack);
  OpenSlice open{slice_, static_cast<Word>(slice_rules_.candidates), slice_rules_.must_capture,
                 size, open_};
  open_.clear();
  return open;
}

SliceFinder::Found SliceFinder::finish(std::vector<RankedWord>& words) {
  Found found;
  if (is_empty_) return found;
  describe(slice_);
  const int pieces = count(slice_);
  const std::size_t start = words.size();
  const auto index = [&] {
    words.resize(start);
    found.classes =
        static_cast<Word>(kernels::index_bitmap(bitmap_.data(), KeySet::groups_for(pieces), words));
    return KeySet(std::span(words).subspan(start), pieces);
  };

  KeySet keys = index();
  bool has_grown = false;
  for_each_batch(keys, found.classes, [&](std::size_t size) {
    const std::size_t stuck = keep_open(movers_.data(), size);
    open_.insert(open_.end(), movers_.data(), movers_.data() + size);
    if (rules_.has_passes() && add_passes(stuck)) has_grown = true;
  });
  if (has_grown) keys = index();
  keys.erase_from(bitmap_.data());
  found.orientations = count_orientations(keys, found.classes);
  found.open = take_open();
  return found;
}

OpenSlice SliceFinder::reopen(Word slice, const KeySet& keys, Word classes) {
  describe(slice);
  for_each_batch(keys, classes, [&](std::size_t size) {
    keep_open(movers_.data(), size);
    open_.insert(open_.end(), movers_.data(), movers_.data() + size);
  });
  return take_open();
}

}  // namespace plybase
