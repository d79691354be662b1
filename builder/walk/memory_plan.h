// How much memory a game needs, and stopping before it takes more than there is.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/errors.h"
#include "builder/walk/layer.h"
#include "games/rules.h"

namespace plybase {

// As many of the cores as leave three quarters of the budget for the tables.
int threads_within(std::uint64_t budget, int cores);

// The sizes of all layers, the unknown ones extrapolated from the growth so far.
std::vector<LayerSize> project_layers(std::vector<LayerSize> known, int cells);

class NotEnoughMemory : public SystemError {
 public:
  using SystemError::SystemError;
};

class MemoryPlan {
 public:
  MemoryPlan(const Rules& rules, std::uint64_t budget, int threads, std::size_t bytes_per_value)
      : rules_(rules), budget_(budget), threads_(threads), bytes_per_value_(bytes_per_value) {}

  // Each throws NotEnoughMemory, with an estimate of the whole need, if the job cannot fit.

  // `moves` is the number of (slice, cell) pairs that lead into the next layer, and `next` is as
  // much of that layer as is known yet.
  void check_forward(const std::vector<LayerSize>& known, std::uint64_t moves,
                     const LayerSize& next) const;
  void check_projection(const std::vector<LayerSize>& known) const;
  void check_backward(const std::vector<LayerSize>& layers) const;
  void check_rows(const std::vector<LayerSize>& layers) const;

 private:
  std::uint64_t fixed_bytes() const;
  std::uint64_t forward_bytes(const LayerSize& parent, std::uint64_t moves,
                              const LayerSize& child) const;
  std::uint64_t backward_bytes(const std::vector<LayerSize>& layers) const;
  std::uint64_t projected_bytes(const std::vector<LayerSize>& known) const;
  [[noreturn]] void refuse(std::uint64_t need, bool is_projected) const;

  const Rules& rules_;
  std::uint64_t budget_;
  int threads_;
  std::size_t bytes_per_value_;
};

}  // namespace plybase
