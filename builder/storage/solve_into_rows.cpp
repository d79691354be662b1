#include "builder/storage/solve.h"
#include "builder/walk/backward.h"
#include "schema/game_table.h"
#include "schema/rows_layout.h"

namespace plybase {
namespace {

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

bool rows_are_whole(const Connection& database, const GameInfo& game) {
  try {
    return digest_matches(*open_store(database, game));
  } catch (const DamagedFile&) {
    return false;
  }
}

}  // namespace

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

  const Connection& database = workspace.database();
  const bool goes_on =
      database.integer(
          fmt::format("SELECT EXISTS (SELECT 1 FROM class_rows WHERE game_id = {})", game.id)) != 0;
  if (goes_on)
    progress.note(fmt::format("resuming {} from the rows written so far", game.rules->name()));
  write_rows(database, game, classes, progress);
  if (goes_on && !rows_are_whole(database, game)) {
    delete_game(database, game.id);
    write_rows(database, game, classes, progress);
  }
  database.execute("BEGIN");
  for (const LayerInfo& layer : game.layers) write_layer(database, game.id, layer);
  write_game(database, game);
  database.execute("COMMIT");
}

}  // namespace plybase
