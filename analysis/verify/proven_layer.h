// A layer's classes with the values that the proof has found for them, for the layer above to read.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <optional>
#include <unordered_map>
#include <vector>

#include "games/values.h"

namespace plybase {

// `Real` only has to be finer than the layout's own values.
template <class Real>
class ProvenLayer {
 public:
  ProvenLayer() = default;
  ProvenLayer(std::size_t classes, bool with_random) : with_random_(with_random) {
    // A forged count must not become a huge allocation; a true one grows past this in steps.
    classes = std::min<std::size_t>(classes, 1 << 25);
    movers_.reserve(classes);
    entries_.reserve(classes);
    if (with_random) random_.reserve(classes);
  }

  std::size_t size() const { return movers_.size(); }

  // In stored order, and not while other threads use the layer.
  void append(Position position) {
    if (slices_.empty() || slices_.back().occupied != position.occupied()) {
      slice_numbers_[position.occupied()] = slices_.size();
      slices_.push_back({position.occupied(), size(), size()});
    }
    ++slices_.back().end;
    movers_.push_back(static_cast<std::uint32_t>(position.mover));
    entries_.emplace_back();
    if (with_random_) random_.emplace_back();
  }

  Position position(std::size_t index) const {
    const Bits occupied = std::ranges::upper_bound(slices_, index, {}, &Slice::end)->occupied;
    return {movers_[index], occupied ^ movers_[index]};
  }

  std::optional<std::size_t> find(Position canonical) const {
    const auto number = slice_numbers_.find(canonical.occupied());
    if (number == slice_numbers_.end()) return std::nullopt;
    const Slice& slice = slices_[number->second];
    const std::uint32_t* at = &movers_[slice.begin];
    // A binary search without branches, which would be mispredicted half of the time.
    for (std::size_t size = slice.end - slice.begin; size > 1; size -= size / 2) {
      at += at[size / 2] <= canonical.mover ? size / 2 : 0;
    }
    return *at == canonical.mover ? std::optional<std::size_t>(at - movers_.data()) : std::nullopt;
  }

  void set(std::size_t index, const Values& values) {
    entries_[index].score = static_cast<std::int8_t>(values.score);
    entries_[index].distance = static_cast<std::uint8_t>(values.distance);
    if (!with_random_ || !values.random) return;
    random_[index] = {static_cast<Real>(values.random->win), static_cast<Real>(values.random->loss),
                      static_cast<Real>(values.random->score)};
  }

  Values get(std::size_t index) const {
    Values values{entries_[index].score, entries_[index].distance, std::nullopt};
    if (!with_random_) return values;
    const auto [win, loss, score] = random_[index];
    values.random = {win, 1.0 - win - loss, loss, score};
    return values;
  }

  // Safe on any thread.
  void mark_reached(std::size_t index) {
    std::atomic_ref<bool> is_reached(entries_[index].is_reached);
    if (!is_reached.load(std::memory_order_relaxed)) {
      is_reached.store(true, std::memory_order_relaxed);
    }
  }
  bool is_reached(std::size_t index) const { return entries_[index].is_reached; }

 private:
  struct Slice {
    Bits occupied;
    std::size_t begin;
    std::size_t end;
  };
  struct Entry {
    std::int8_t score = 0;
    std::uint8_t distance = 0;
    bool is_reached = false;
  };

  bool with_random_ = false;
  std::vector<Slice> slices_;
  std::unordered_map<Bits, std::size_t> slice_numbers_;
  // Stored games have at most 32 cells.
  std::vector<std::uint32_t> movers_;
  std::vector<Entry> entries_;
  std::vector<std::array<Real, 3>> random_;
};

}  // namespace plybase
