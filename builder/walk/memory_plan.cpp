#include "builder/walk/memory_plan.h"

#include <array>
#include <cmath>

#include "base/units.h"
#include "builder/cpu/slice_finder.h"
#include "builder/walk/tally.h"
#include "schema/format.h"

namespace plybase {
namespace {

constexpr std::uint64_t bytes_for_program = 24 << 20;
constexpr std::uint64_t bytes_per_thread = 6 << 20;

// An open position is one word, and the allocator wastes about a byte on each.
constexpr std::uint64_t bytes_per_open_class = sizeof(Word) + 1;
// An open slice's array has room for whole vectors, and a header in the allocator.
constexpr std::uint64_t bytes_per_open_slice =
    2 * (sizeof(OpenSlice) + sizeof(Slice)) + vector_slack * sizeof(Word) + 32;
// Sorting the links and listing their targets takes as much again.
constexpr std::uint64_t bytes_per_link = 2 * sizeof(Link);
// Of the slice at hand: its key set and its open positions, in vectors that may be half empty.
constexpr std::uint64_t bytes_per_class_at_hand = 2 * (sizeof(RankedWord) + sizeof(Word));
// Measured: the rows writer's graph, boards and order, for a position and its moves.
constexpr std::uint64_t bytes_per_written_position = 240;

}  // namespace

int threads_within(std::uint64_t budget, int cores) {
  return static_cast<int>(std::clamp<std::uint64_t>(budget / 4 / bytes_per_thread, 1, cores));
}

// The factor from one layer to the next falls about in step with the number of empty cells, or
// faster where it has been falling faster. Taken over two layers, since odd and even ones differ.
std::vector<LayerSize> project_layers(std::vector<LayerSize> known, int cells) {
  const std::size_t size = known.size();
  if (size < 5 || known.back().classes == 0) return known;
  const auto growth_until = [&](std::size_t layer) {
    return std::sqrt(static_cast<double>(known[layer].classes) /
                     static_cast<double>(known[layer - 2].classes));
  };
  double growth = growth_until(size - 1);
  const double decay = std::sqrt(growth / growth_until(size - 3));
  const LayerSize last = known.back();
  double scale = 1;
  for (int pieces = static_cast<int>(last.pieces) + 1; pieces <= cells; ++pieces) {
    const double empties = cells - pieces + 1;
    growth *= std::min(decay, empties / (empties + 1));
    scale = std::min(scale * growth, 1e15 / static_cast<double>(last.words + last.orientations));
    const auto scaled = [&](std::uint64_t figure) {
      return static_cast<std::uint64_t>(static_cast<double>(figure) * scale);
    };
    known.push_back({static_cast<std::uint64_t>(pieces), scaled(last.classes),
                     scaled(last.orientations), last.slices, scaled(last.words)});
  }
  return known;
}

std::uint64_t MemoryPlan::fixed_bytes() const {
  return bytes_for_program + bytes_per_thread * threads_;
}

std::uint64_t MemoryPlan::forward_bytes(const LayerSize& parent, std::uint64_t moves,
                                        const LayerSize& child) const {
  // A thread has a bitmap of all keys, and the key set and the positions of the slice at hand.
  const std::uint64_t mean_slice = child.classes / std::max<std::uint64_t>(child.slices, 1);
  const std::uint64_t bitmap = (std::uint64_t{1} << child.pieces) / 8;
  const std::uint64_t per_thread = bitmap + bitmap / 7 + mean_slice * bytes_per_class_at_hand;
  const std::uint64_t busy_threads = std::clamp<std::uint64_t>(moves, 1, threads_);
  return fixed_bytes() + per_thread * busy_threads + moves * bytes_per_link +
         (parent.classes + child.classes) * bytes_per_open_class +
         (parent.slices + child.slices) * bytes_per_open_slice;
}

// Odd and even layers take turns in two buffers, each as large as its largest layer.
std::uint64_t MemoryPlan::backward_bytes(const std::vector<LayerSize>& layers) const {
  std::array<std::uint64_t, 2> values{};
  std::array<std::uint64_t, 2> keys{};
  for (const LayerSize& layer : layers) {
    const std::size_t buffer = layer.pieces % 2;
    values[buffer] = std::max(values[buffer], layer.classes * bytes_per_value_);
    keys[buffer] =
        std::max(keys[buffer], layer.words * sizeof(RankedWord) + layer.slices * 3 * sizeof(Slice));
  }
  return fixed_bytes() + values[0] + values[1] + keys[0] + keys[1];
}

std::uint64_t MemoryPlan::projected_bytes(const std::vector<LayerSize>& known) const {
  const std::vector<LayerSize> layers = project_layers(known, rules_.geometry().cells());
  std::uint64_t most = backward_bytes(layers);
  for (std::size_t i = 1; i < layers.size(); ++i) {
    most = std::max(most, (layers[i - 1].classes + layers[i].classes) * bytes_per_open_class);
  }
  return most;
}

void MemoryPlan::refuse(std::uint64_t need, bool is_projected) const {
  Remedy remedy{"raise `memory` or use a larger machine"};
  if (bytes_per_value_ > sizeof(MinimaxTally))
    remedy.text += ", or try `values minimax`, which needs less";
  throw NotEnoughMemory(remedy, "{} needs {} {} of memory, but {} is available", rules_.name(),
                        is_projected ? "an estimated" : "about", byte_size(need),
                        byte_size(budget_));
}

void MemoryPlan::check_forward(const std::vector<LayerSize>& known, std::uint64_t moves,
                               const LayerSize& next) const {
  const LayerSize parent = known.empty() ? LayerSize{} : known.back();
  const std::uint64_t need =
      std::max(forward_bytes(parent, moves, next), backward_bytes({parent, next}));
  if (need > budget_) refuse(std::max(need, projected_bytes(known)), true);
}

// The projection is trusted only once layers are large, and only to within a factor of three.
void MemoryPlan::check_projection(const std::vector<LayerSize>& known) const {
  if (known.empty() || known.back().classes < 1'000'000) return;
  const std::uint64_t need = projected_bytes(known);
  if (need / 3 > budget_) refuse(need, true);
}

void MemoryPlan::check_backward(const std::vector<LayerSize>& layers) const {
  if (backward_bytes(layers) > budget_) refuse(backward_bytes(layers), false);
}

void MemoryPlan::check_rows(const std::vector<LayerSize>& layers) const {
  std::uint64_t need = backward_bytes(layers);
  for (const LayerSize& layer : layers) {
    need += layer.classes * sizeof(ClassRecord) + layer.orientations * bytes_per_written_position;
  }
  if (need > budget_) refuse(need, false);
}

}  // namespace plybase
