// The backward pass: values from the last layer to the first. Only two layers' values are alive at
// once.
#pragma once

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include "base/progress.h"
#include "builder/cpu/run_solver.h"
#include "builder/storage/checkpoints.h"

namespace plybase {

template <class Value>
class BackwardPass {
 public:
  BackwardPass(const GameInfo& game, const std::vector<LayerSize>& sizes,
               const Checkpoints& checkpoints, Progress& progress)
      : game_(game),
        sizes_(sizes),
        checkpoints_(checkpoints),
        progress_(progress),
        solvers_(std::cref(*game.rules)) {
    for (const LayerSize& size : sizes) {
      values_[size.pieces % 2].grow_and_discard(size.classes);
      layers_[size.pieces % 2].words.grow_and_discard(size.words + 1);
      total_ += size.classes;
    }
  }

  // Whether the layer's values could be taken from the checkpoints.
  bool resume_from(const LayerSize& size) {
    const auto pieces = static_cast<int>(size.pieces);
    if (!checkpoints_.load_values(pieces, {reinterpret_cast<char*>(values_[pieces % 2].data()),
                                           size.classes * sizeof(Value)})) {
      return false;
    }
    checkpoints_.load_keys(pieces, layers_[pieces % 2]);
    for (const LayerSize& layer : sizes_) done_ += layer.pieces >= size.pieces ? layer.classes : 0;
    return true;
  }

  // Solves a layer in runs of `run_size` classes. `convert(run, index of its first class)` is
  // called on any thread, and `store` with each result in order, while other threads go on solving.
  template <class Convert, class Store>
  void solve(int pieces, std::size_t run_size, CheckpointWriter* checkpoint, Convert convert,
             Store store) {
    using Result = decltype(convert(SolvedRun<Value>{}, 0));
    constexpr std::uint64_t task_size = 1 << 16;
    Layer& layer = layers_[pieces % 2];
    checkpoints_.load_keys(pieces, layer);
    const std::uint64_t classes = layer.size.classes;
    Value* values = values_[pieces % 2].data();
    std::uint64_t handed_out = 0;
    // Held here, since a pipeline that an exception stops does not free what waits in it.
    std::vector<std::vector<Result>> waiting((classes + task_size - 1) / task_size);

    const auto hand_out = [&](tbb::flow_control& control) {
      if (handed_out >= classes) control.stop();
      return std::exchange(handed_out, handed_out + task_size);
    };
    const auto work = [&](std::uint64_t first) {
      const std::uint64_t end = std::min(first + task_size, classes);
      std::vector<Result>& results = waiting[first / task_size];
      for (std::uint64_t at = first; at < end; at += run_size) {
        results.push_back(convert(
            solvers_.local().solve(layer, at, std::min<std::uint64_t>(run_size, end - at), values,
                                   layers_[1 - pieces % 2], values_[1 - pieces % 2].data()),
            at));
      }
      if (checkpoint != nullptr) {
        checkpoint->write(first * sizeof(Value), bytes_of<Value>({values + first, values + end}));
      }
      return first;
    };
    const auto collect = [&](std::uint64_t first) {
      for (const Result& result : std::exchange(waiting[first / task_size], {})) store(result);
      const std::uint64_t stored = std::min(first + task_size, classes);
      progress_.update({game_.rules->name() + ": solving", done_ + stored, total_, "classes"});
    };
    tbb::parallel_pipeline(
        4 * static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()),
        tbb::make_filter<void, std::uint64_t>(tbb::filter_mode::serial_in_order, hand_out) &
            tbb::make_filter<std::uint64_t, std::uint64_t>(tbb::filter_mode::parallel, work) &
            tbb::make_filter<std::uint64_t, void>(tbb::filter_mode::serial_in_order, collect));
    done_ += classes;
  }

 private:
  const GameInfo& game_;
  const std::vector<LayerSize>& sizes_;
  const Checkpoints& checkpoints_;
  Progress& progress_;
  tbb::enumerable_thread_specific<RunSolver<Value>> solvers_;
  // Each by the number of pieces modulo 2.
  std::array<Layer, 2> layers_;
  std::array<LargeArray<Value>, 2> values_;
  std::uint64_t done_ = 0;
  std::uint64_t total_ = 0;
};

}  // namespace plybase
