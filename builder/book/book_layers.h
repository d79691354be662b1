// A book's classes and their values, in 18 bytes a class.
#pragma once

#include <deque>

#include "base/large_array.h"
#include "base/memory_budget.h"
#include "games/rules.h"
#include "games/values.h"

namespace plybase {

// The classes with one number of pieces, in stored order.
class BookLayer {
 public:
  // Room for so many, before repeats are dropped.
  explicit BookLayer(std::size_t room) { classes_.grow_and_discard(room); }

  std::span<const Position> classes() const { return {classes_.data(), size_}; }
  int pieces() const { return classes_[0].pieces(); }
  std::size_t index_of(Position canonical) const;
  // Nothing until it is set.
  std::optional<Values> values(std::size_t index) const;
  void set_values(std::size_t index, const Values& values);

 private:
  friend class BookLayers;
  struct Outcome {
    std::int8_t score;
    // One more than the distance, so that fresh memory says "not known".
    std::uint8_t length;
  };

  LargeArray<Position> classes_;
  LargeArray<Outcome> outcomes_;
  std::size_t size_ = 0;
};

// A class of a layer, and the symmetry that turns it into a position.
struct OrientedClass {
  std::uint32_t index : 29;
  std::uint32_t symmetry : 3;
};

class BookLayers {
 public:
  // Those of the start and the next `placements`. Throws LimitError for a book that is too large to
  // hold, or too shallow to solve.
  BookLayers(const Rules& rules, int placements);

  std::deque<BookLayer>& all() { return layers_; }
  BookLayer& last() { return layers_.back(); }
  BookLayer& with(int pieces) { return layers_.at(pieces - layers_.front().pieces()); }

 private:
  void add_layer(std::size_t moves);
  void add(BookLayer& layer, Position position);
  void drop_repeats(BookLayer& layer);
  void finish(BookLayer& layer);
  void claim(std::uint64_t bytes);
  void refuse_if_far_too_large(int placements);
  [[noreturn]] void refuse(std::size_t placements_that_fit) const;

  const Rules& rules_;
  std::deque<BookLayer> layers_;
  // Of the layer that is being found: so many are in order, and so many may wait behind them.
  std::size_t sorted_ = 0;
  std::size_t unsorted_room_ = 0;
  std::uint64_t bytes_of_finished_ = 0;
  MemoryClaim claim_;
};

}  // namespace plybase
