// Brings a shard into memory from wherever it waits: this rank's files, or another rank's.
#pragma once

#include <atomic>

#include "builder/cluster/read_ahead.h"
#include "builder/storage/checkpoints.h"

namespace plybase {

class ShardSource {
 public:
  ShardSource(const Checkpoints& checkpoints, Cluster& cluster, std::uint64_t bytes_read_ahead);

  const Checkpoints& checkpoints() const { return checkpoints_; }
  Cluster& cluster() const { return cluster_; }

  bool is_own(const ShardInfo& shard) const {
    return static_cast<int>(shard.owner) == cluster_.rank();
  }

  // All ranks call these together.

  // Whether every rank has its share of the layer, whole and from the same plan.
  bool has_layer(int pieces) const;
  // Finishes this rank's file of a layer's keys. `plan` stands for how the layer was shared out.
  static void finish_layer(CheckpointWriter& file, std::uint64_t plan, const Layer& share);
  Layer open_layer(int pieces);
  void open_values(const Layer& layer, int slot);
  void close_layer(int pieces);

  // Safe on any thread. expect() says that a shard will be loaded soon, with values if they have a
  // size.
  void expect(const ShardInfo& shard, std::size_t value_bytes);
  void load_keys(const Shard& shard);
  void load_values(const Shard& shard, std::size_t value_bytes);

  // What this rank has fetched from the others.
  std::uint64_t bytes_fetched() const { return bytes_fetched_; }

 private:
  struct Request {
    std::uint64_t identity;
    std::uint64_t pieces;
    Word record;
    ShardContent content;
  };

  static Request request_for(const ShardInfo& shard, ShardContent content);
  static ReadAhead::Question question_for(const ShardInfo& shard, ShardContent content);
  const CheckpointReader& file_for(Request request) const;
  // With its seal.
  std::string fetch(const ShardInfo& shard, ShardContent content);

  const Checkpoints& checkpoints_;
  Cluster& cluster_;
  // By the number of pieces.
  std::array<std::unique_ptr<CheckpointReader>, max_cells + 2> keys_;
  std::array<std::unique_ptr<CheckpointReader>, max_cells + 2> values_;
  ReadAhead read_ahead_;
  std::atomic<std::uint64_t> bytes_fetched_ = 0;
  Cluster::Answering answering_;
};

}  // namespace plybase
