// The rows layout is written from all classes at once, so they gather in the writer's memory.
#include "builder/output/game_output.h"
#include "builder/shards/parcel.h"
#include "schema/game_table.h"
#include "schema/key_column.h"
#include "schema/rows_layout.h"

namespace plybase {
namespace {

struct SolvedClass {
  Position position;
  DoubleTally tally;
};

class RowOutput final : public LayerOutput {
 public:
  RowOutput(GameInfo& game, const Workspace* workspace) : game_(game), workspace_(workspace) {}

  TallyKind tally_kind() const override { return TallyKind::double_precision; }

  std::string pack(int pieces, std::span<const HeldShard> shards) const override {
    if (game_.is_past_horizon(pieces)) return {};
    Parcel message;
    message.put(game_.first_class_id(pieces) + shards[0]->info.first_class);
    for (const HeldShard& shard : shards) {
      for (const Part& part : shard->parts) {
        const PartView view = shard->view(part, sizeof(DoubleTally));
        std::vector<Bits> keys(part.classes + vector_slack);
        kernels().wide.list(view, 0, part.classes, keys.data());
        for (Word i = 0; i < part.classes; ++i) {
          SolvedClass solved{position_in_slice(part.occupied, keys[i])};
          solved.tally.set_turned(reinterpret_cast<const DoubleTally*>(view.values)[i], -1);
          message.put(solved);
        }
      }
    }
    return message.take();
  }

  void take(std::string_view message) override {
    classes_.resize(game_.classes());
    ParcelReader reader(message);
    for (auto id = reader.get<std::uint64_t>(); reader.has_more(); ++id) {
      const auto [position, tally] = reader.get<SolvedClass>();
      Values values{tally.best_score(), tally.best_distance(), std::nullopt};
      if (game_.has_random_values) {
        values.random = {tally.sums[DoubleTally::win], tally.sums[DoubleTally::draw],
                         tally.sums[DoubleTally::loss], tally.sums[DoubleTally::score]};
      }
      classes_.at(id) = {position, values};
    }
  }

  void finish(Progress& progress) override {
    const Connection& database = workspace_->database();
    const bool goes_on =
        database.integer(fmt::format("SELECT EXISTS (SELECT 1 FROM class_rows WHERE game_id = {})",
                                     game_.id)) != 0;
    if (goes_on)
      progress.note(fmt::format("resuming {} from the rows written so far", game_.rules->name()));
    write_rows(database, game_, classes_, progress);
    if (goes_on && !is_whole(*open_store(database, game_))) {
      delete_game(database, game_.id);
      write_rows(database, game_, classes_, progress);
    }
    database.execute("BEGIN");
    for (const LayerInfo& layer : game_.layers) write_layer(database, game_.id, layer);
    write_game(database, game_);
    database.execute("COMMIT");
  }

 private:
  GameInfo& game_;
  const Workspace* workspace_;
  std::vector<ClassRecord> classes_;
};

}  // namespace

std::unique_ptr<LayerOutput> make_row_output(GameInfo& game, const Workspace* workspace) {
  return std::make_unique<RowOutput>(game, workspace);
}

}  // namespace plybase
