// One rank's part of the backward pass in one layer: groups of parents, each in its rounds.
#pragma once

#include <deque>

#include "builder/backward/backward.h"
#include "builder/cluster/shared_work.h"

namespace plybase {

void save_values(CheckpointWriter& file, const Shard& shard, TallyKind kind);

class LayerSolver {
 public:
  // Without a file, the values are not saved. Only a rank that is alone may have none.
  LayerSolver(const Walk& walk, ShardCache& cache, const Layer& layer, const Layer& children,
              const LayerOutput& output, CheckpointWriter* file, Progress::Report& report);

  // All ranks call this together. If both layers fit in the memory of a rank that is alone, it
  // solves them as one group and returns the layer's shards.
  std::vector<HeldShard> solve(bool both_fit);

 private:
  void solve_in_groups(std::span<const std::size_t> numbers, WorkList& list);
  std::vector<HeldShard> hold(const Layer& layer, std::span<const std::size_t> numbers,
                              bool with_values);
  std::vector<HeldShard> solve_group(std::span<const std::size_t> numbers, WorkList& list,
                                     std::uint64_t room);
  void solve_round(const Round& round, std::span<const HeldShard> parents,
                   const std::function<bool(const HeldShard&)>& claim);
  void send_classes(std::string message);
  void send_values(const Shard& shard);
  void take_values(std::string_view message);
  void send(int whom, Topic topic, std::string message);
  std::vector<std::span<const HeldShard>> cut_into_tasks(std::span<const HeldShard> shards) const;

  const Walk& walk_;
  ShardCache& cache_;
  TallyKind kind_;
  std::size_t value_bytes_;
  const Layer& layer_;
  const Layer& children_;
  const LayerOutput& output_;
  CheckpointWriter* file_;
  Progress::Report& report_;
  std::deque<Cluster::Reply> receipts_;
};

}  // namespace plybase
