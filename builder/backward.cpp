#include "builder/backward.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include "builder/run_solver.h"
#include "schema/game_table.h"
#include "schema/packed_layout.h"
#include "schema/rows_layout.h"

namespace plybase {
namespace {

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
      values_[size.pieces % 2].hold(size.classes);
      layers_[size.pieces % 2].words.hold(size.words + 1);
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
    std::uint64_t stored = 0;

    const auto hand_out = [&](tbb::flow_control& control) {
      if (handed_out >= classes) control.stop();
      return std::exchange(handed_out, handed_out + task_size);
    };
    const auto work = [&](std::uint64_t first) {
      const std::uint64_t end = std::min(first + task_size, classes);
      std::vector<Result> results;
      for (std::uint64_t at = first; at < end; at += run_size) {
        results.push_back(convert(
            solvers_.local().solve(layer, at, std::min<std::uint64_t>(run_size, end - at), values,
                                   layers_[1 - pieces % 2], values_[1 - pieces % 2].data()),
            at));
      }
      if (checkpoint != nullptr) {
        checkpoint->write(first * sizeof(Value), bytes_of<Value>({values + first, values + end}));
      }
      return results;
    };
    const auto collect = [&](const std::vector<Result>& results) {
      for (const Result& result : results) store(result);
      stored = std::min(stored + task_size, classes);
      progress_.update({game_.rules->name() + ": solving", done_ + stored, total_, "classes"});
    };
    tbb::parallel_pipeline(
        4 * static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()),
        tbb::make_filter<void, std::uint64_t>(tbb::filter_mode::serial_in_order, hand_out) &
            tbb::make_filter<std::uint64_t, std::vector<Result>>(tbb::filter_mode::parallel, work) &
            tbb::make_filter<std::vector<Result>, void>(tbb::filter_mode::serial_in_order,
                                                        collect));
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

std::vector<ClassRecord> to_records(const SolvedRun<DoubleTally>& run, bool with_random) {
  std::vector<ClassRecord> records;
  for (const BlockSlice& slice : run.slices) {
    for (std::uint32_t i = 0; i < slice.classes; ++i) {
      const DoubleTally& tally = run.values[records.size()];
      Values values{tally.best_score(), tally.best_distance(), std::nullopt};
      if (with_random) {
        values.random = {tally.sums[DoubleTally::win], tally.sums[DoubleTally::draw],
                         tally.sums[DoubleTally::loss], tally.sums[DoubleTally::score]};
      }
      records.push_back({position_in_slice(slice.occupied, run.keys[records.size()]), values});
    }
  }
  return records;
}

void solve_into_rows(GameInfo& game, const std::vector<LayerSize>& sizes,
                     const Checkpoints& checkpoints, const Workspace& workspace,
                     Progress& progress) {
  BackwardPass<DoubleTally> pass(game, sizes, checkpoints, progress);
  std::vector<ClassRecord> classes(game.classes());
  for (auto pieces = static_cast<int>(sizes.back().pieces); pieces >= game.layers.front().pieces;
       --pieces) {
    ClassRecord* next = classes.data() + game.first_class_id(pieces);
    pass.solve(
        pieces, batch_size, nullptr,
        [&](const auto& run, std::uint64_t) { return to_records(run, game.has_random_values); },
        [&](const std::vector<ClassRecord>& records) {
          if (!game.is_past_horizon(pieces)) next = std::copy(records.begin(), records.end(), next);
        });
  }
  progress.update({game.rules->name() + ": writing rows", 0, 0, "classes"});
  workspace.database().execute("BEGIN");
  write_rows(workspace.database(), game, classes);
  workspace.database().execute("COMMIT");
}

template <class Value>
BlockContent to_block(const SolvedRun<Value>& run, bool with_random) {
  const std::size_t size = run.keys.size();
  BlockContent block;
  block.slices = run.slices;
  block.keys.assign(run.keys.begin(), run.keys.end());
  block.values.resize(size);
  for (std::size_t i = 0; i < size; ++i) {
    const Value& tally = run.values[i];
    PackedValues& packed = block.values[i];
    packed.score = static_cast<std::int8_t>(tally.best_score());
    packed.distance = static_cast<std::uint8_t>(tally.best_distance());
    if constexpr (Value::has_random) {
      if (with_random) {
        packed.round_random(tally.sums[Value::win], tally.sums[Value::loss],
                            tally.sums[Value::score]);
      }
    }
  }
  return block;
}

bool layers_are_whole(const Connection& database, const GameInfo& game,
                      const std::vector<LayerInfo>& layers) {
  const auto store = open_store(database, game);
  try {
    return std::ranges::all_of(
        layers, [&](const LayerInfo& layer) { return layer_digest_matches(*store, layer); });
  } catch (const DamagedFile&) {
    return false;
  }
}

// Returns the number of pieces of the last layer solved before, or one more than the most there
// are.
template <class Value>
int resume_packed(BackwardPass<Value>& pass, GameInfo& game, const std::vector<LayerSize>& sizes,
                  const Connection& database) {
  const std::vector<LayerInfo> written = read_layers(database, game.id);
  for (const LayerSize& size : sizes) {
    const auto pieces = static_cast<int>(size.pieces);
    const std::size_t stored = std::ranges::count_if(
        game.layers, [&](const LayerInfo& layer) { return layer.pieces >= pieces; });
    if (stored != written.size() || !layers_are_whole(database, game, written)) continue;
    if (!pass.resume_from(size)) continue;
    std::copy_backward(written.begin(), written.end(), game.layers.end());
    return pieces;
  }
  delete_game(database, game.id);
  return static_cast<int>(sizes.back().pieces) + 1;
}

template <class Value>
void solve_into_blocks(GameInfo& game, const std::vector<LayerSize>& sizes,
                       const Checkpoints& checkpoints, const Workspace& workspace,
                       Progress& progress) {
  const Connection& database = workspace.database();
  BackwardPass<Value> pass(game, sizes, checkpoints, progress);
  const int first_pieces = game.layers.front().pieces;
  const int solved = resume_packed(pass, game, sizes, database);
  if (solved <= static_cast<int>(sizes.back().pieces)) {
    progress.note(fmt::format("resuming {} from the values of the positions with {} pieces",
                              game.rules->name(), solved));
  }

  for (int pieces = solved - 1; pieces >= first_pieces; --pieces) {
    const bool is_stored = !game.is_past_horizon(pieces);
    const auto checkpoint = checkpoints.begin_values(pieces);
    const bool with_random = layer_stores_random_values(game, pieces);
    BlockWriter writer(database, game, pieces);
    std::size_t blocks = 0;
    database.execute("BEGIN");
    pass.solve(
        pieces, classes_per_block(game), checkpoint.get(),
        [&](const SolvedRun<Value>& run, std::uint64_t first) {
          return is_stored ? writer.seal(to_block(run, with_random), first) : SealedBlock{};
        },
        [&](const SealedBlock& block) {
          if (is_stored) writer.write(block);
          if (is_stored && ++blocks % 1024 == 0) workspace.start_sync();
        });
    // The values come before the commit, so a layer that is in the file can always be gone on from.
    checkpoint->finish({});
    if (is_stored) {
      LayerInfo& layer = game.layers[pieces - first_pieces];
      layer.digest = writer.digest();
      write_layer(database, game.id, layer);
    }
    database.execute("COMMIT");
  }
  game.digest = game.digest_with(0);
  write_game(database, game);
}

}  // namespace

std::size_t bytes_per_value(Layout layout, bool has_random_values) {
  if (layout == Layout::rows) return sizeof(DoubleTally);
  return has_random_values ? sizeof(SingleTally) : sizeof(MinimaxTally);
}

void solve_layers(GameInfo& game, const std::vector<LayerSize>& sizes,
                  const Checkpoints& checkpoints, const Workspace& workspace, Progress& progress) {
  if (game.layout == Layout::rows) {
    solve_into_rows(game, sizes, checkpoints, workspace, progress);
  } else if (game.has_random_values) {
    solve_into_blocks<SingleTally>(game, sizes, checkpoints, workspace, progress);
  } else {
    solve_into_blocks<MinimaxTally>(game, sizes, checkpoints, workspace, progress);
  }
}

}  // namespace plybase
