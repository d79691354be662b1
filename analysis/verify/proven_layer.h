// A layer's classes with the values that the proof has found for them, for the layer above to read.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <vector>

#include "analysis/verify/layer_keys.h"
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
    keys_.reserve(classes);
    entries_.reserve(classes);
    if (with_random) random_.reserve(classes);
  }

  ProvenLayer(LayerKeys keys, bool with_random)
      : with_random_(with_random),
        keys_(std::move(keys)),
        entries_(size()),
        random_(with_random ? size() : 0) {}

  std::size_t size() const { return keys_.size(); }
  const LayerKeys& keys() const { return keys_; }

  // In stored order, and not while other threads use the layer.
  void append(Position position) {
    keys_.append(position);
    entries_.emplace_back();
    if (with_random_) random_.emplace_back();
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
  struct Entry {
    std::int8_t score = 0;
    std::uint8_t distance = 0;
    bool is_reached = false;
  };

  bool with_random_ = false;
  LayerKeys keys_;
  std::vector<Entry> entries_;
  std::vector<std::array<Real, 3>> random_;
};

}  // namespace plybase
