#include "builder/storage/solve.h"
#include "builder/walk/backward.h"
#include "schema/game_table.h"
#include "schema/packed_layout.h"

namespace plybase {
namespace {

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

// Returns the number of pieces of the layer solved last, or else one more than the most.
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
void solve_with(GameInfo& game, const std::vector<LayerSize>& sizes, const Checkpoints& checkpoints,
                const Workspace& workspace, Progress& progress) {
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
    const bool with_random = game.stores_random_values(pieces);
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

void solve_into_blocks(GameInfo& game, const std::vector<LayerSize>& sizes,
                       const Checkpoints& checkpoints, const Workspace& workspace,
                       Progress& progress) {
  const auto solve = game.has_random_values ? solve_with<SingleTally> : solve_with<MinimaxTally>;
  solve(game, sizes, checkpoints, workspace, progress);
}

}  // namespace plybase
