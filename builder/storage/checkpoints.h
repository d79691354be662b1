// One game's checkpoints: the keys of every layer found so far, and the unrounded values of the two
// layers solved last. The key files also are where layers wait between the forward pass and the
// backward one, which keeps them out of memory.
#pragma once

#include <memory>
#include <optional>

#include "builder/storage/checkpoint_file.h"
#include "builder/walk/layer.h"

namespace plybase {

class Checkpoints {
 public:
  // `description` says all that the content depends on.
  Checkpoints(Path folder, std::string_view description);

  // Whether the folder had checkpoints that this release cannot read.
  bool had_other_layout() const { return has_other_layout_; }

  // Its body takes the slices' words.
  std::unique_ptr<CheckpointWriter> begin_keys(int pieces) const;
  static void finish_keys(CheckpointWriter& writer, const LayerSize& size,
                          const std::vector<Slice>& slices);
  // Nothing unless the layer's keys are there and whole.
  std::optional<LayerSize> check_keys(int pieces) const;
  void load_keys(int pieces, Layer& layer) const;

  std::unique_ptr<CheckpointWriter> begin_values(int pieces) const;
  // Whether the layer's values were there and whole.
  bool load_values(int pieces, std::span<char> into) const;

  void remove() const;

 private:
  Path keys_path(int pieces) const;
  Path values_path(int pieces) const;
  std::uint64_t identity(std::string_view content, int pieces) const;

  Path folder_;
  std::uint64_t seed_;
  bool has_other_layout_ = false;
};

}  // namespace plybase
