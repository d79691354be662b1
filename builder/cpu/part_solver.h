// The backward pass's work on a processor: each class of a part reads its children in the round.
// One for each thread.
#pragma once

#include <cstddef>
#include <cstring>
#include <numeric>

#include "base/errors.h"
#include "builder/backend/rounds.h"
#include "builder/kernels/batch_sorter.h"
#include "builder/shards/tally.h"

namespace plybase {

template <class Value>
void add_move(Value& tally, const Value& move) {
  tally.add(move);
}

// The same in one vector, whose last lane is the preference and the count of moves.
inline void add_move(SingleTally& tally, const SingleTally& move) {
  using Sums [[gnu::vector_size(16)]] = float;
  using Halves [[gnu::vector_size(16)]] = std::uint16_t;
  static_assert(sizeof(SingleTally) == sizeof(Halves) &&
                offsetof(SingleTally, best_preference) == 12 && offsetof(SingleTally, moves) == 14);
  constexpr Halves preference = {0, 0, 0, 0, 0, 0, UINT16_MAX, 0};
  constexpr Halves counts = {0, 0, 0, 0, 0, 0, UINT16_MAX, UINT16_MAX};
  Halves ours;
  Halves theirs;
  std::memcpy(&ours, &tally, sizeof ours);
  std::memcpy(&theirs, &move, sizeof theirs);
  const Sums sums = std::bit_cast<Sums>(ours & ~counts) + std::bit_cast<Sums>(theirs & ~counts);
  const Halves best = theirs & preference;
  const Halves rest = ((ours > best ? ours : best) & counts) + Halves{0, 0, 0, 0, 0, 0, 0, 1};
  ours = std::bit_cast<Halves>(sums) | rest;
  std::memcpy(static_cast<void*>(&tally), &ours, sizeof ours);
}

template <class Key>
class PartSolver {
 public:
  explicit PartSolver(const Rules& rules) : rules_(rules) {}

  // For the classes from the index `first` on.
  template <class Value>
  void back_up(const Round& round, Bits slice, const PartView& part, Word first,
               std::span<Value> all_values) {
    sorter_.prepare(rules_, slice);
    prepare_steps(round, slice);
    for (std::size_t done = 0; done < all_values.size(); done += batch_size) {
      const std::size_t size = std::min(batch_size, all_values.size() - done);
      Value* values = &all_values[done];
      if (round.is_first_of(slice))
        std::memset(static_cast<void*>(values), 0, size * sizeof(Value));
      sorter_.run().list(part, first + done, size, keys_.data());
      sort_batch(size);
      for (const Step& step : std::span(steps_).first(step_count_)) {
        if (step.keys) add_children(locate_children(step, sizeof(Value)), values);
      }
      if (round.is_last_of(slice)) finish(values, size);
    }
  }

 private:
  struct Step {
    MoveMasks move;
    // Both are empty if the round has none of it.
    std::optional<std::pair<Bits, Bits>> keys;
    const PartFinder* finder = nullptr;
  };

  void prepare_steps(const Round& round, Bits slice) {
    const SliceRules& rules = sorter_.slice().rules;
    const bool is_new = std::exchange(slice_of_steps_, slice) != slice;
    step_count_ = 0;
    for (const int cell : Cells(rules.candidates)) {
      Step& step = steps_[step_count_++];
      if (is_new) step.move.prepare(rules_, slice, rules.must_capture, cell);
      step.keys = round.keys_of(slice, cell);
      step.finder = round.finder_for(step.move.target);
    }
  }

  // Leaves the positions that go on in keys_ and tags_. One that must pass stands there as the
  // opponent's: it is worth what those moves are, and needs no lookup in this layer.
  void sort_batch(std::size_t size) {
    std::iota(tags_.data(), tags_.data() + size, 0);
    ended_count_ = passer_count_ = stuck_count_ = 0;
    open_ = size;
    if (sorter_.mark_ended_by_line(keys_.data(), open_)) {
      ended_count_ = sorter_.select(tags_.data(), true, open_, ended_.data());
      keep_open(false);
    }
    if (sorter_.all_have_placement()) return;
    sorter_.mark_with_placement(keys_.data(), open_);
    sorter_.select(keys_.data(), false, open_, stuck_keys_.data());
    stuck_count_ = sorter_.select(tags_.data(), false, open_, stuck_.data());
    keep_open(true);
    if (!rules_.has_passes()) return;
    sorter_.pass(stuck_keys_.data(), stuck_count_);
    sorter_.mark_with_placement(stuck_keys_.data(), stuck_count_);
    sorter_.select(stuck_keys_.data(), true, stuck_count_, &keys_[open_]);
    passer_count_ = sorter_.select(stuck_.data(), true, stuck_count_, &tags_[open_]);
    open_ += passer_count_;
    sorter_.select(stuck_keys_.data(), false, stuck_count_, stuck_keys_.data());
    stuck_count_ = sorter_.select(stuck_.data(), false, stuck_count_, stuck_.data());
    sorter_.pass(stuck_keys_.data(), stuck_count_);
  }

  void keep_open(bool marked) {
    sorter_.select(tags_.data(), marked, open_, tags_.data());
    open_ = sorter_.select(keys_.data(), marked, open_, keys_.data());
  }

  // Fills parents_ and addresses_, and returns how many there are.
  std::size_t locate_children(const Step& step, std::size_t value_bytes) {
    std::size_t legal = sorter_.run().place(step.move, keys_.data(), tags_.data(), open_,
                                            children_.data(), parents_.data());
    sorter_.run().least_image(step.move.shifts, children_.data(), legal, children_.data());
    if (const auto [first, last] = step.keys.value(); last - first != ~Bits{0}) {
      sorter_.mark_within(first, last, children_.data(), legal);
      sorter_.select(parents_.data(), true, legal, parents_.data());
      legal = sorter_.select(children_.data(), true, legal, children_.data());
    }
    ensure(legal == 0 || (step.finder != nullptr &&
                          sorter_.run().locate(*step.finder, children_.data(), legal, value_bytes,
                                               addresses_.data())),
           "a child is missing from the next layer");
    return legal;
  }

  // Nearly every child is a cache miss. Locating it has asked for it once, and asking again well
  // before it is needed is measurably quicker still.
  template <class Value>
  void add_children(std::size_t size, Value* values) {
    constexpr std::size_t lead = vector_slack;
    std::fill_n(&addresses_[size], lead, addresses_[0]);
    for (std::size_t i = 0; i < size; ++i) {
      __builtin_prefetch(addresses_[i + lead]);
      add_move(values[parents_[i]], *reinterpret_cast<const Value*>(addresses_[i]));
    }
  }

  template <class Value>
  void finish(Value* values, std::size_t size) const {
    const SliceRules& rules = sorter_.slice().rules;
    for (const Key tag : std::span(tags_).first(open_).last(passer_count_))
      values[tag].set_turned(values[tag], 0);
    for (const Key tag : std::span(ended_).first(ended_count_))
      values[tag].set_finished(rules.line_score);
    for (std::size_t i = 0; i < stuck_count_; ++i)
      values[stuck_[i]].set_finished(rules.score_by_pieces[count(stuck_keys_[i])]);
    for (Value& value : std::span(values, size)) {
      Value means = value;
      means.take_means();
      value.set_turned(means, 1);
    }
  }

  const Rules& rules_;
  BatchSorter<Key> sorter_;
  std::optional<Bits> slice_of_steps_;
  std::array<Step, max_cells> steps_;
  std::size_t step_count_ = 0;

  // A tag is a position's place in its batch. The passers are the last of the open positions.
  Batch<Key> keys_{};
  Batch<Key> tags_{};
  std::size_t open_ = 0;
  std::size_t passer_count_ = 0;
  // The tags of the positions that a line has ended, and of the other finished ones.
  Batch<Key> ended_{};
  std::size_t ended_count_ = 0;
  Batch<Key> stuck_{};
  Batch<Key> stuck_keys_{};
  std::size_t stuck_count_ = 0;

  Batch<Key> children_{};
  Batch<Key> parents_{};
  Batch<const std::byte*> addresses_{};
};

}  // namespace plybase
