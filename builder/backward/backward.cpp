#include "builder/backward/backward.h"

#include "base/units.h"
#include "builder/backward/layer_solver.h"

namespace plybase {
namespace {

class BackwardPass {
 public:
  BackwardPass(const Walk& walk, const std::vector<LayerSize>& sizes, LayerOutput& output)
      : walk_(walk),
        sizes_(sizes),
        kind_(output.tally_kind()),
        output_(output),
        report_{walk.rules.name() + ": solving", 0, total_classes(sizes), "classes"} {
    std::uint64_t most = 0;
    for (const LayerSize& size : sizes)
      most = std::max(most, bytes_with_children(static_cast<int>(size.pieces)));
    cache_.resize(std::min(share_of_rank(most, walk.cluster().size()), walk.memory.table_bytes()));
  }

  void run(std::optional<SavedValues> saved) {
    int pieces = static_cast<int>(sizes_.back().pieces);
    if (saved) {
      children_ = open(saved->pieces);
      walk_.shards.open_values(children_, saved->slot);
      slot_ = saved->slot;
      pieces = saved->pieces - 1;
      for (const LayerSize& size : sizes_)
        report_.done += static_cast<int>(size.pieces) > pieces ? size.classes : 0;
      walk_.progress.note(fmt::format("resuming {} from the values of the positions with {} pieces",
                                      walk_.rules.name(), saved->pieces));
    }
    try {
      for (; pieces >= first_pieces(); --pieces) solve(pieces);
    } catch (const SystemError&) {
      rescue();
      throw;
    }
  }

 private:
  int first_pieces() const { return static_cast<int>(sizes_.front().pieces); }
  LayerSize size_of(int pieces) const {
    const auto number = static_cast<std::size_t>(pieces - first_pieces());
    return number < sizes_.size() ? sizes_[number] : LayerSize{};
  }
  // With room for the gaps between shards.
  std::uint64_t bytes_with_children(int pieces) const {
    std::uint64_t bytes = 0;
    for (const LayerSize& size : {size_of(pieces), size_of(pieces + 1)})
      bytes +=
          size.index_bytes + size.classes * bytes_of_tally(kind_) + size.parts * sizeof(PartView);
    return bytes + bytes / 32 + (64 << 10);
  }
  bool fits_with_children(int pieces) const {
    return walk_.cluster().size() == 1 && bytes_with_children(pieces) <= cache_.capacity();
  }

  Layer open(int pieces) const {
    Layer layer = walk_.shards.open_layer(pieces);
    layer.slices = std::vector<SliceCount>();
    return layer;
  }

  // Values that can stay in memory are saved by the clock, so that saving takes a fortieth of the
  // time at most.
  bool must_save(int pieces) const {
    constexpr double bytes_per_second = 1e9;
    return !fits_with_children(pieces) || !fits_with_children(pieces - 1) ||
           seconds_since(last_saved_) * bytes_per_second / 40 >
               static_cast<double>(size_of(pieces).classes * bytes_of_tally(kind_));
  }

  void solve(int pieces) {
    Cluster& cluster = walk_.cluster();
    Layer layer = open(pieces);
    const auto file =
        must_save(pieces) ? walk_.checkpoints().write_values(layer, 1 - slot_) : nullptr;
    if (cluster.is_writer()) output_.begin_layer(pieces);
    const Cluster::Answering writing(cluster, Topic::classes, [&](std::string_view message) {
      output_.take(unsealed(message, pieces));
      return std::string();
    });
    std::vector<HeldShard> kept =
        LayerSolver(walk_, cache_, layer, children_, output_, file.get(), report_)
            .solve(fits_with_children(pieces));
    // The values come before the commit, so a layer that is in the file can always be gone on from.
    if (file) finish_saving(*file, layer);
    cluster.wait_for_all();
    if (cluster.is_writer()) output_.end_layer();

    unsaved_ = file ? std::vector<HeldShard>() : std::move(kept);
    cache_.drop(pieces + 1);
    walk_.shards.close_layer(pieces + 1);
    children_ = std::move(layer);
    if (file && walk_.memory.is_large(report_.total)) free_disk(*file);
  }

  void finish_saving(CheckpointWriter& file, const Layer& layer) {
    file.finish({});
    slot_ = 1 - slot_;
    walk_.shards.open_values(layer, slot_);
    last_saved_ = std::chrono::steady_clock::now();
  }

  // Only once all that replaces them would survive a power cut.
  void free_disk(const CheckpointWriter& values) {
    values.sync();
    for (int pieces = first_pieces(); pieces <= children_.pieces(); ++pieces)
      walk_.checkpoints().sync_keys(pieces);
    if (walk_.cluster().is_writer()) output_.sync();
    walk_.cluster().wait_for_all();
    for (int pieces = children_.pieces() + 1; pieces <= max_cells + 1; ++pieces)
      walk_.checkpoints().remove_keys(pieces);
  }

  // The last finished layer may be in memory alone.
  void rescue() {
    if (unsaved_.empty()) return;
    try {
      const auto file = walk_.checkpoints().write_values(children_, 1 - slot_);
      for (const HeldShard& shard : unsaved_) save_values(*file, *shard, kind_);
      file->finish({});
    } catch (const SystemError&) {
      // The first failure is the one to report, and an earlier layer is still saved.
    }
  }

  const Walk& walk_;
  const std::vector<LayerSize>& sizes_;
  TallyKind kind_;
  LayerOutput& output_;
  Progress::Report report_;
  ShardCache cache_;
  Layer children_;
  // All of the children, unless they are saved.
  std::vector<HeldShard> unsaved_;
  // Where the values were saved last.
  int slot_ = 1;
  std::chrono::steady_clock::time_point last_saved_ = std::chrono::steady_clock::now();
};

}  // namespace

std::optional<SavedValues> find_saved_values(const Walk& walk, const std::vector<LayerSize>& sizes,
                                             LayerOutput& output) {
  Cluster& cluster = walk.cluster();
  for (const LayerSize& size : sizes) {
    const auto pieces = static_cast<int>(size.pieces);
    if (!walk.shards.has_layer(pieces)) break;
    const Layer layer = walk.shards.open_layer(pieces);
    walk.shards.close_layer(pieces);
    for (int slot = 0; slot < Checkpoints::value_slots; ++slot) {
      if (cluster.all(walk.checkpoints().read_values(layer, slot)->is_whole()) &&
          cluster.all(!cluster.is_writer() || output.go_on_from(pieces)))
        return SavedValues{pieces, slot};
    }
  }
  return std::nullopt;
}

void solve_layers(const Walk& walk, const std::vector<LayerSize>& sizes,
                  std::optional<SavedValues> saved, LayerOutput& output) {
  BackwardPass(walk, sizes, output).run(saved);
}

}  // namespace plybase
