// The backward pass's work on a run of consecutive classes: each reads its children in the layer
// after. Runs do not depend on each other, and each sum has a fixed order, so threads change
// nothing. One for each thread.
#pragma once

#include <numeric>
#include <vector>

#include "builder/cpu/slice_moves.h"
#include "builder/walk/layer.h"
#include "builder/walk/tally.h"
#include "schema/block.h"

namespace plybase {

template <class Value>
struct SolvedRun {
  std::vector<BlockSlice> slices;
  // Both have an item for each class. The values are for the side to move.
  std::vector<Word> keys;
  std::vector<Value> values;
};

template <class Value>
class RunSolver {
 public:
  explicit RunSolver(const Rules& rules) : rules_(rules) {}

  // Also puts the run's values, as their parents see them, at their place in `values`.
  const SolvedRun<Value>& solve(const Layer& layer, std::uint64_t first, std::size_t size,
                                Value* values, const Layer& children, const Value* child_values) {
    ensure(first + size <= layer.size.classes, "a run of classes goes past its layer");
    ensure(children.slices.empty() || children.size.pieces == layer.size.pieces + 1,
           "the children are of another layer");
    children_ = &children;
    child_values_ = child_values;
    run_.slices.clear();
    run_.keys.resize(size + vector_slack);
    run_.values.assign(size, Value{});
    std::size_t done = 0;
    for (const Slice* slice = layer.slice_holding(first); done < size; ++slice) {
      const auto rank = static_cast<Word>(first + done - slice->first_class);
      const std::size_t share = std::min<std::size_t>(size - done, slice->classes - rank);
      run_.slices.push_back({slice->occupied, static_cast<std::uint32_t>(share)});
      layer.keys(*slice).list(rank, share, &run_.keys[done]);
      prepare(slice->occupied);
      for (const std::size_t end = done + share; done < end;) {
        const std::size_t batch = std::min(batch_size, end - done);
        solve_batch(&run_.keys[done], batch, &run_.values[done]);
        done += batch;
      }
    }
    run_.keys.resize(size);
    for (std::size_t i = 0; i < size; ++i) values[first + i].set_turned(run_.values[i], 1);
    return run_;
  }

 private:
  struct Step {
    SliceMove move;
    // Null if no legal move leads there.
    const Slice* target = nullptr;
  };

  void prepare(Word slice) {
    slice_ = slice;
    to_board_ = unsqueeze(slice);
    rules_.describe_slice(slice, slice_rules_);
    step_count_ = 0;
    for (const int cell : Cells(slice_rules_.candidates)) {
      Step& step = steps_[step_count_++];
      step.move.prepare(rules_, slice, slice_rules_.must_capture, cell);
      step.target = children_->find(step.move.target_slice());
    }
  }

  void solve_batch(const Word* keys, std::size_t size, Value* values) {
    kernels::least_image({&to_board_, 1}, keys, size, movers_.data());
    std::iota(tags_.data(), tags_.data() + size, 0);
    std::fill_n(moves_.data(), size, 0);
    std::size_t open = size;
    if (!slice_rules_.ending_lines.empty()) {
      kernels::mark_lines(slice_rules_.ending_lines, movers_.data(), size, marks_.data());
      const std::size_t ended =
          kernels::select(tags_.data(), marks_.data(), true, size, ended_.data());
      for (std::size_t i = 0; i < ended; ++i)
        values[ended_[i]].set_finished(slice_rules_.line_score);
      kernels::select(tags_.data(), marks_.data(), false, size, tags_.data());
      open = kernels::select(movers_.data(), marks_.data(), false, size, movers_.data());
    }

    std::size_t stuck = back_up(open, values);
    if (rules_.has_passes()) {
      // A pass is worth what the opponent's moves are, so it needs no lookup in this layer.
      for (std::size_t i = 0; i < stuck; ++i) movers_[i] ^= slice_;
      const std::size_t passers = stuck;
      std::copy_n(tags_.data(), passers, passers_.data());
      stuck = back_up(passers, values);
      for (std::size_t i = 0; i < passers; ++i)
        values[passers_[i]].set_turned(values[passers_[i]], 0);
      for (std::size_t i = 0; i < stuck; ++i) movers_[i] ^= slice_;
    }
    for (std::size_t i = 0; i < stuck; ++i) {
      values[tags_[i]].set_finished(slice_rules_.score_by_pieces[count(movers_[i])]);
    }
  }

  // Solves the first `size` positions of movers_ and tags_. Those that have no placement are left
  // at the front of the two; returns how many.
  std::size_t back_up(std::size_t size, Value* values) {
    for (const Step& step : std::span(steps_).first(step_count_)) {
      const std::size_t legal = step.move.apply(movers_.data(), tags_.data(), size,
                                                children_ranks_.data(), parents_.data());
      if (legal == 0) continue;
      ensure(step.target != nullptr, "a child's slice is missing from the next layer");
      children_->keys(*step.target).replace_by_ranks(children_ranks_.data(), legal);
      add_children(child_values_ + step.target->first_class, legal, values);
    }
    std::size_t stuck = 0;
    for (std::size_t i = 0; i < size; ++i) {
      const Word tag = tags_[i];
      values[tag].divide(std::max<int>(moves_[tag], 1));
      movers_[stuck] = movers_[i];
      tags_[stuck] = tag;
      stuck += moves_[tag] == 0 ? 1 : 0;
    }
    return stuck;
  }

  // Nearly every child is a cache miss, so each is asked for well before it is needed.
  void add_children(const Value* children, std::size_t size, Value* values) {
    constexpr std::size_t lead = vector_slack;
    std::fill_n(&children_ranks_[size], lead, 0);
    for (std::size_t i = 0; i < std::min(lead, size); ++i) {
      __builtin_prefetch(children + children_ranks_[i]);
    }
    for (std::size_t i = 0; i < size; ++i) {
      __builtin_prefetch(children + children_ranks_[i + lead]);
      const Word parent = parents_[i];
      values[parent].add(children[children_ranks_[i]]);
      ++moves_[parent];
    }
  }

  const Rules& rules_;
  const Layer* children_ = nullptr;
  const Value* child_values_ = nullptr;
  SolvedRun<Value> run_;

  Word slice_ = 0;
  BitShuffle to_board_;
  SliceRules slice_rules_;
  std::array<Step, 32> steps_;
  std::size_t step_count_ = 0;

  Batch movers_{};
  // Each position's place in its batch.
  Batch tags_{};
  Batch marks_{};
  // The tags of the positions that a line has ended, and of those that have no placement.
  Batch ended_{};
  Batch passers_{};
  Batch children_ranks_{};
  Batch parents_{};
  std::array<std::uint16_t, batch_size> moves_{};
};

}  // namespace plybase
