// One rank's files for one game: the keys of each layer, and the unrounded values of the two layers
// saved last. They are the checkpoints, and also where shards wait while they are not in memory.
#pragma once

#include <memory>

#include "builder/shards/layer.h"
#include "builder/storage/checkpoint_file.h"

namespace plybase {

class Checkpoints {
 public:
  // Values take turns in two files, so that one is whole while the other is written.
  static constexpr int value_slots = 2;

  // `description` says all that the content depends on.
  Checkpoints(Path folder, std::string_view description);

  // Whether the folder had checkpoints that this release cannot read.
  bool had_other_layout() const { return has_other_layout_; }

  // The pieces of both are this rank's shards.
  std::unique_ptr<CheckpointWriter> write_keys(int pieces) const;
  std::unique_ptr<CheckpointReader> read_keys(int pieces) const;
  std::unique_ptr<CheckpointWriter> write_values(const Layer& layer, int slot) const;
  std::unique_ptr<CheckpointReader> read_values(const Layer& layer, int slot) const;

  // The sizes of all layers, which outlast the keys of those that are solved.
  void write_sizes(const std::vector<LayerSize>& sizes) const;
  // Empty if they are not there.
  std::vector<LayerSize> read_sizes() const;

  void sync_keys(int pieces) const;
  void remove_keys(int pieces) const;
  void remove() const;

 private:
  Path keys_path(int pieces) const;
  Path values_path(int slot) const;
  std::uint64_t identity(std::string_view content, std::uint64_t number) const;

  Path folder_;
  std::uint64_t seed_;
  bool has_other_layout_ = false;
};

}  // namespace plybase
