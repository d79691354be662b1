#include "builder/backward/layer_solver.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>

#include <map>
#include <numeric>

#include "builder/shards/parcel.h"

namespace plybase {
namespace {

// Of the cache. The rest makes up for gaps.
constexpr std::uint64_t percent_for_parents = 30;
constexpr std::uint64_t percent_for_children = 55;

std::string_view values_of(const Shard& shard, TallyKind kind) {
  return {reinterpret_cast<const char*>(shard.data), shard.info.classes * bytes_of_tally(kind)};
}

// Spreads each owner's items evenly. Then all owners send at once, and this rank loads its own
// shards meanwhile.
template <class OwnerOf>
void mix_owners(std::vector<std::size_t>& items, OwnerOf owner_of) {
  std::map<Word, double> totals;
  for (const std::size_t item : items) ++totals[owner_of(item)];
  std::map<Word, double> seen;
  std::multimap<double, std::size_t> by_place;
  for (const std::size_t item : items)
    by_place.emplace(seen[owner_of(item)]++ / totals[owner_of(item)], item);
  items.clear();
  for (const auto& [place, item] : by_place) items.push_back(item);
}

std::span<const HeldShard> parents_in(const RoundPlan& round, std::span<const HeldShard> group) {
  const auto first = std::ranges::partition_point(
      group, [&](const HeldShard& shard) { return shard->info.last_slice < round.from.slice; });
  const auto end = std::ranges::partition_point(
      group, [&](const HeldShard& shard) { return MovePlace{shard->info.first_slice} < round.to; });
  return {first, end};
}

}  // namespace

void save_values(CheckpointWriter& file, const Shard& shard, TallyKind kind) {
  file.write(shard.info.record, shard_identity(shard.info, ShardContent::values),
             values_of(shard, kind));
}

LayerSolver::LayerSolver(const Walk& walk, ShardCache& cache, const Layer& layer,
                         const Layer& children, const LayerOutput& output, CheckpointWriter* file,
                         Progress::Report& report)
    : walk_(walk),
      cache_(cache),
      kind_(output.tally_kind()),
      value_bytes_(bytes_of_tally(kind_)),
      layer_(layer),
      children_(children),
      output_(output),
      file_(file),
      report_(report) {}

std::vector<HeldShard> LayerSolver::solve(bool both_fit) {
  const std::uint64_t done_after = report_.done + layer_.size.classes;
  std::vector<std::size_t> own;
  for (std::size_t number = 0; number < layer_.shards.size(); ++number) {
    if (walk_.shards.is_own(layer_.shards[number])) own.push_back(number);
  }
  const Cluster::Answering saving(walk_.cluster(), Topic::values, [&](std::string_view message) {
    take_values(message);
    return std::string();
  });
  std::vector<HeldShard> all;
  share_work(walk_.cluster(), own, [&](std::span<const std::size_t> numbers, WorkList& list) {
    if (both_fit) {
      all = solve_group(numbers, list, UINT64_MAX);
    } else {
      solve_in_groups(numbers, list);
    }
    for (const Cluster::Reply& receipt : std::exchange(receipts_, {})) receipt();
  });
  report_.done = done_after;
  return all;
}

void LayerSolver::solve_in_groups(std::span<const std::size_t> numbers, WorkList& list) {
  const std::uint64_t room = cache_.capacity();
  while (!numbers.empty() && list.has(numbers[0])) {
    std::size_t size = 0;
    for (std::uint64_t bytes = 0; size < numbers.size() && list.has(numbers[size]); ++size) {
      bytes += layer_.shards[numbers[size]].bytes_with(value_bytes_);
      if (size > 0 && bytes > room / 100 * percent_for_parents) break;
    }
    const auto group = numbers.first(size);
    numbers = numbers.subspan(size);
    solve_group(group, list, room);
    for (const std::size_t number : group) {
      // One that was taken over has no values here, and must not pass for a child that has.
      if (!list.has(number)) {
        cache_.drop(layer_, number);
      } else if (!numbers.empty()) {
        cache_.put_aside(layer_, number);
      }
    }
  }
}

// Those that are in memory come first, so that the others do not push them out.
std::vector<HeldShard> LayerSolver::hold(const Layer& layer, std::span<const std::size_t> numbers,
                                         bool with_values) {
  std::vector<HeldShard> held;
  std::vector<std::size_t> absent;
  for (const std::size_t number : numbers) {
    held.push_back(cache_.hold_if_there(layer, number));
    if (!held.back()) absent.push_back(held.size() - 1);
  }
  if (walk_.cluster().size() > 1) {
    mix_owners(absent, [&](std::size_t i) { return layer.shards[numbers[i]].owner; });
    for (const std::size_t i : absent)
      walk_.shards.expect(layer.shards[numbers[i]], with_values ? value_bytes_ : 0);
  }
  std::atomic<std::size_t> begun = 0;
  tbb::parallel_for(std::size_t{0}, absent.size(), [&](std::size_t) {
    const std::size_t i = absent[begun++];
    held[i] = cache_.hold(layer, numbers[i], layer.shards[numbers[i]].classes * value_bytes_,
                          [&](const Shard& shard) {
                            walk_.shards.load_keys(shard);
                            if (with_values) walk_.shards.load_values(shard, value_bytes_);
                          });
  });
  return held;
}

std::vector<HeldShard> LayerSolver::solve_group(std::span<const std::size_t> numbers,
                                                WorkList& list, std::uint64_t room) {
  const RoundLimits limits{
      std::min(room / 100 * percent_for_children, walk_.backend.most_round_bytes()),
      room / 32 / sizeof(PartView), value_bytes_};
  std::vector<HeldShard> group = hold(layer_, numbers, false);
  if (group.empty()) return group;
  std::vector<RoundPlan> plans(1);
  const LayerSize& all = children_.size;
  if (walk_.cluster().size() == 1 && all.parts <= limits.parts &&
      all.index_bytes + all.classes * value_bytes_ <= limits.bytes) {
    plans[0].shards.resize(children_.shards.size());
    std::iota(plans[0].shards.begin(), plans[0].shards.end(), 0);
  } else {
    plans = plan_rounds(walk_.rules, group, children_, limits);
  }
  const auto claim = [&](const HeldShard& shard) {
    return list.claim(numbers[&shard - group.data()]);
  };
  for (const RoundPlan& plan : plans) {
    const std::span<const HeldShard> parents = parents_in(plan, group);
    if (parents.empty() || !claim(parents[0])) continue;
    solve_round({plan, hold(children_, plan.shards, true), value_bytes_}, parents, claim);
  }
  return group;
}

// Threads back up, save and pack, while one of them hands the results to the writer.
void LayerSolver::solve_round(const Round& round, std::span<const HeldShard> parents,
                              const std::function<bool(const HeldShard&)>& claim) {
  std::vector<std::span<const HeldShard>> tasks = cut_into_tasks(parents);
  walk_.backend.begin_round(round, kind_);

  struct Result {
    std::string message;
    std::span<const HeldShard> solved;
  };
  // Held here, since a pipeline that an exception stops does not free what waits in it.
  std::vector<Result> results(tasks.size());
  std::size_t handed_out = 0;
  const auto hand_out = [&](tbb::flow_control& control) {
    if (handed_out < tasks.size()) {
      auto& task = tasks[handed_out];
      task = {task.begin(), std::ranges::find_if_not(task, claim)};
    }
    if (handed_out == tasks.size() || tasks[handed_out].empty()) control.stop();
    return handed_out++;
  };
  const auto work = [&](std::size_t task) {
    walk_.backend.back_up(round, kind_, tasks[task]);
    std::span<const HeldShard> solved = tasks[task];
    while (!solved.empty() && !round.is_last_of(solved.back()->info.last_slice))
      solved = solved.first(solved.size() - 1);
    for (const HeldShard& shard : solved) {
      if (file_ != nullptr && walk_.shards.is_own(shard->info)) save_values(*file_, *shard, kind_);
    }
    if (!solved.empty()) results[task] = {output_.pack(layer_.pieces(), solved), solved};
    return task;
  };
  const auto collect = [&](std::size_t task) {
    Result result = std::exchange(results[task], {});
    if (!result.message.empty()) send_classes(std::move(result.message));
    for (const HeldShard& shard : result.solved) {
      report_.done += std::uint64_t{shard->info.classes} * walk_.cluster().size();
      if (!walk_.shards.is_own(shard->info)) send_values(*shard);
    }
    walk_.progress.update(report_);
  };
  tbb::parallel_pipeline(
      3 * static_cast<std::size_t>(walk_.memory.threads()),
      tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, hand_out) &
          tbb::make_filter<std::size_t, std::size_t>(tbb::filter_mode::parallel, work) &
          tbb::make_filter<std::size_t, void>(tbb::filter_mode::serial_in_order, collect));
}

void LayerSolver::send_classes(std::string message) {
  const Seal seal = Seal::of(layer_.pieces(), message);
  send(0, Topic::classes, sealed(std::move(message), seal));
}

// To the owner of a shard that this rank has taken over, after the shard's first class.
void LayerSolver::send_values(const Shard& shard) {
  const std::string_view values = values_of(shard, kind_);
  send(static_cast<int>(shard.info.owner), Topic::values,
       sealed(Parcel().put(shard.info.first_class).take().append(values),
              Seal::of(shard_identity(shard.info, ShardContent::values), values)));
}

void LayerSolver::take_values(std::string_view message) {
  const auto first_class = ParcelReader(message).get<std::uint64_t>();
  const auto shard =
      std::ranges::lower_bound(layer_.shards, first_class, {}, &ShardInfo::first_class);
  ensure(shard != layer_.shards.end() && walk_.shards.is_own(*shard),
         "values went to the wrong rank");
  const std::uint64_t identity = shard_identity(*shard, ShardContent::values);
  file_->write(shard->record, identity, unsealed(message.substr(sizeof first_class), identity));
}

// A few messages may be under way, so that this thread need not wait for the other rank's.
void LayerSolver::send(int whom, Topic topic, std::string message) {
  constexpr std::size_t most_under_way = 4;
  receipts_.push_back(walk_.cluster().ask_ahead(whom, topic, std::move(message)));
  if (receipts_.size() <= most_under_way) return;
  receipts_.front()();
  receipts_.pop_front();
}

std::vector<std::span<const HeldShard>> LayerSolver::cut_into_tasks(
    std::span<const HeldShard> shards) const {
  std::uint64_t total = 0;
  for (const HeldShard& shard : shards) total += shard->info.classes;
  const std::uint64_t wanted = walk_.memory.classes_per_task(total);
  std::vector<std::span<const HeldShard>> tasks;
  while (!shards.empty()) {
    const std::uint64_t first = shards[0]->info.first_class;
    std::size_t size = 0;
    for (std::uint64_t next = first;
         size < shards.size() && next - first < wanted && shards[size]->info.first_class == next;
         ++size)
      next += shards[size]->info.classes;
    tasks.push_back(shards.first(size));
    shards = shards.subspan(size);
  }
  return tasks;
}

}  // namespace plybase
