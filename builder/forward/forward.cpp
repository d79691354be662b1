#include "builder/forward/forward.h"

#include <malloc.h>
#include <tbb/parallel_for.h>

#include <atomic>

#include "builder/cluster/shared_work.h"
#include "builder/forward/targets.h"
#include "builder/plan/forecast.h"
#include "schema/hash.h"
#include "schema/key_column.h"

namespace plybase {
namespace {

// This rank's share of the layer that is being found.
class NewLayer {
 public:
  NewLayer(const Walk& walk, int pieces, std::uint64_t moves)
      : walk_(walk),
        file_(walk.checkpoints().write_keys(pieces)),
        maker_(walk.memory.classes_per_shard(moves), walk.memory.compresses_keys(moves),
               [this](const ShardInfo& info, std::span<const Part> parts, std::string_view bytes) {
                 add(info, parts, bytes);
               }) {
    share_.size.pieces = pieces;
  }

  FoundKeys begin_task() const { return {walk_.rules.geometry(), maker_}; }

  // `tell` hears the number of classes so far, from one thread at a time.
  void end_task(FoundKeys& found, const std::function<void(std::uint64_t)>& tell) {
    const std::uint64_t missing = found.finish();
    const std::scoped_lock held(lock_);
    share_.size.orientations -= missing;
    if (tell) tell(share_.size.classes);
  }

  void finish(std::uint64_t plan) { ShardSource::finish_layer(*file_, plan, share_); }

 private:
  void add(ShardInfo info, std::span<const Part> parts, std::string_view bytes) {
    std::unique_lock held(lock_);
    info.owner = walk_.cluster().rank();
    info.record = share_.shards.size();
    share_.shards.push_back(info);
    share_.size.classes += info.classes;
    share_.size.orientations += info.classes * walk_.rules.geometry().symmetries().size();
    for (const Part& part : parts) {
      if (share_.slices.empty() || share_.slices.back().occupied != part.occupied)
        share_.slices.push_back({part.occupied, 0});
      share_.slices.back().classes += part.classes;
    }
    held.unlock();
    file_->write(info.record, shard_identity(info, ShardContent::keys), bytes);
  }

  const Walk& walk_;
  std::unique_ptr<CheckpointWriter> file_;
  ShardMaker maker_;
  std::mutex lock_;
  Layer share_;
};

class ForwardPass {
 public:
  explicit ForwardPass(const Walk& walk) : walk_(walk), rules_(walk.rules) {}

  std::vector<LayerSize> run(const LayerCheck& check_layers) {
    const int first = rules_.start().pieces();
    while (!has_ended() && walk_.shards.has_layer(first + static_cast<int>(sizes_.size()))) go_on();
    if (sizes_.empty()) {
      find_start();
      go_on();
    } else {
      walk_.progress.note(fmt::format("resuming {} from the positions with {} pieces",
                                      rules_.name(), layer_.pieces() - (has_ended() ? 1 : 0)));
    }
    for (; !has_ended(); go_on()) {
      check_layers(sizes_);
      find_next();
    }
    sizes_.pop_back();
    return sizes_;
  }

 private:
  // An empty layer marks the end, in the checkpoints too.
  bool has_ended() const { return !sizes_.empty() && sizes_.back().classes == 0; }

  void go_on() {
    const int pieces = rules_.start().pieces() + static_cast<int>(sizes_.size());
    if (!sizes_.empty()) walk_.shards.close_layer(pieces - 1);
    layer_ = {};
    layer_ = walk_.shards.open_layer(pieces);
    sizes_.push_back(layer_.size);
  }

  void find_start() {
    const Position start = rules_.class_of(rules_.start());
    NewLayer layer(walk_, start.pieces(), 0);
    FoundKeys found = layer.begin_task();
    std::vector<Bits> keys = {key_in_slice(start)};
    if (rules_.status(start) == Status::pass)
      keys.push_back(key_in_slice(rules_.class_of(start.passed())));
    if (walk_.cluster().is_writer()) found.take_keys({start.occupied()}, keys);
    layer.end_task(found, {});
    layer.finish(0);
  }

  void find_next() {
    const TargetPlan plan(rules_, layer_, walk_.memory, walk_.cluster().size());
    NewLayer next(walk_, layer_.pieces() + 1, plan.moves());
    make_room();
    const Parents parents(rules_, layer_, [this](std::size_t number) { return hold(number); });
    Progress::Report report{rules_.name() + ": finding positions", 0,
                            total_classes(project_layers(rules_, sizes_)), "classes", true};
    const auto tell = [&, before = total_classes(sizes_)](std::uint64_t own_classes) {
      report.done = before + own_classes * walk_.cluster().size();
      walk_.progress.update(report);
    };
    Hasher done;
    share_work(walk_.cluster(), plan.tasks_of(walk_.cluster().rank()),
               [&](std::span<const std::size_t> tasks, WorkList& list) {
                 do_tasks(tasks, list, plan, parents, [&](const std::vector<Target>& targets) {
                   FoundKeys found = next.begin_task();
                   walk_.backend.find(targets, parents, found);
                   next.end_task(found, tell);
                 });
                 for (const std::size_t task : tasks) {
                   if (list.has(task)) done.number(task);
                 }
               });
    cache_.drop(layer_.pieces());
    // Two attempts may share out one plan in different ways, and their shares must not be mixed.
    Hasher sharing;
    for (const std::string& text : walk_.cluster().gather(std::to_string(done.result())))
      sharing.text(text);
    next.finish(sharing.result(plan.fingerprint()));
  }

  // In order, since neighbours share their parents.
  void do_tasks(std::span<const std::size_t> tasks, WorkList& list, const TargetPlan& plan,
                const Parents& parents,
                const std::function<void(const std::vector<Target>&)>& find) {
    const auto look_ahead = [&](std::size_t place) {
      if (walk_.cluster().size() > 1 && place < tasks.size() && list.has(tasks[place]))
        expect_parents(plan.targets_of(tasks[place]), parents);
    };
    const auto threads = static_cast<std::size_t>(walk_.memory.threads());
    for (std::size_t place = 0; place < threads; ++place) look_ahead(place);
    std::atomic<std::size_t> begun = 0;
    tbb::parallel_for(
        std::size_t{0}, tasks.size(),
        [&](std::size_t) {
          const std::size_t place = begun++;
          if (!list.claim(tasks[place])) return;
          look_ahead(place + threads);
          find(plan.targets_of(tasks[place]));
        },
        tbb::simple_partitioner());
  }

  void expect_parents(const std::vector<Target>& targets, const Parents& parents) {
    std::vector<Link> links;
    for (const Target& target : targets) {
      for (const Link& link : parents.links_into(target, links)) {
        for (const std::size_t number : link.shards) {
          if (!cache_.hold_if_there(layer_, number)) walk_.shards.expect(layer_.shards[number], 0);
        }
      }
    }
  }

  // A rank holds about its share, even where it could hold all.
  void make_room() {
    std::uint64_t need = 0;
    for (const ShardInfo& shard : layer_.shards)
      need += shard.index_bytes() + walk_.backend.bytes_to_prepare(shard, layer_.pieces()) + 64;
    need = share_of_rank(need, walk_.cluster().size());
    const std::uint64_t most = walk_.memory.table_bytes() / 2;
    // A new cache takes fresh pages. One process touches no more than it needs of a larger one.
    const std::uint64_t growth = walk_.cluster().size() == 1 ? 16 : 2;
    if (cache_.capacity() < std::min(need, most)) cache_.resize(std::min(growth * need, most));
  }

  HeldShard hold(std::size_t number) {
    const int pieces = layer_.pieces();
    return cache_.hold(layer_, number,
                       walk_.backend.bytes_to_prepare(layer_.shards[number], pieces),
                       [&](const Shard& shard) {
                         walk_.shards.load_keys(shard);
                         walk_.backend.prepare(shard, pieces);
                       });
  }

  const Walk& walk_;
  const Rules& rules_;
  ShardCache cache_;
  std::vector<LayerSize> sizes_;
  // The last of sizes_.
  Layer layer_;
};

}  // namespace

std::vector<LayerSize> find_layers(const Walk& walk, const LayerCheck& check_layers) {
  std::vector<LayerSize> sizes = ForwardPass(walk).run(check_layers);
  walk.checkpoints().write_sizes(sizes);
  // Otherwise the allocator keeps the pass's many small arrays beside the next pass's tables.
  malloc_trim(0);
  return sizes;
}

}  // namespace plybase
