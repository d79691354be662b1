// The backward pass, which is retrograde analysis: values from the last layer to the first.
#pragma once

#include "builder/backend/backend.h"

namespace plybase {

// What becomes of the solved classes.
class LayerOutput {
 public:
  LayerOutput() = default;
  LayerOutput(const LayerOutput&) = delete;
  LayerOutput& operator=(const LayerOutput&) = delete;
  virtual ~LayerOutput() = default;

  virtual TallyKind tally_kind() const = 0;
  // The slow part, on any rank and thread: consecutive shards as a message, or nothing.
  virtual std::string pack(int pieces, std::span<const HeldShard> shards) const = 0;

  // The rest is called on the writer alone. Messages come in any order.
  virtual void begin_layer(int /*pieces*/) {}
  virtual void take(std::string_view message) = 0;
  virtual void end_layer() {}
  // Whether it has this layer and all after it from an earlier run. It forgets any others.
  virtual bool go_on_from(int /*pieces*/) { return false; }
  // Makes what it has survive a power cut.
  virtual void sync() {}
  // After the pass: completes the game, and fills in its digests.
  virtual void finish(Progress& progress) = 0;
};

// The layer whose values all ranks have saved, with the keys of all layers before it.
struct SavedValues {
  int pieces;
  int slot;
};
std::optional<SavedValues> find_saved_values(const Walk& walk, const std::vector<LayerSize>& sizes,
                                             LayerOutput& output);

void solve_layers(const Walk& walk, const std::vector<LayerSize>& sizes,
                  std::optional<SavedValues> saved, LayerOutput& output);

}  // namespace plybase
