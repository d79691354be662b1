#include "builder/gpu/gpu_backend.h"

#include <tbb/enumerable_thread_specific.h>

#include "base/units.h"
#include "builder/gpu/device_finder.h"
#include "builder/gpu/device_solver.h"

namespace plybase {
namespace {

// The threads have half of the device, for a staging buffer and for bitmaps. A round has the other
// half.
constexpr std::uint64_t least_lane_bytes = 32 << 10;
constexpr std::uint64_t most_lane_bytes = 16 << 20;

[[noreturn]] void refuse_device(const Device& device, std::uint64_t need) {
  throw NotEnoughRoom(
      Remedy{"fewer `threads` need less, and `device cpu` goes on from the same checkpoints"},
      "the build needs at least {} on {}, but {} is free there", byte_size(need), device.name(),
      byte_size(device.memory()));
}

class GpuBackend final : public Backend {
 public:
  GpuBackend(const Rules& rules, Device& device, const MemoryPlan& memory)
      : rules_(rules), device_(device), memory_(memory) {}

  void find(std::span<const Target> targets, const Parents& parents, FoundKeys& found) override {
    GpuThreadState& state = local();
    if (!state.finder)
      state.finder.emplace(rules_, device_, state.staging, state.spot_check, staging_bytes() / 2);
    state.finder->find(targets, parents, found);
  }

  std::uint64_t most_round_bytes() const override { return device_.memory() / 2 / 8 * 7; }

  void begin_round(const Round& round, TallyKind kind) override {
    const std::uint64_t bytes = DeviceRound::bytes_for(round, bytes_of_tally(kind));
    if (bytes > device_.memory() / 2) refuse_device(device_, 2 * bytes);
    if (bytes > round_bytes_) {
      round_memory_.reset();
      round_bytes_ = std::min(2 * bytes, device_.memory() / 2);
      round_memory_ = device_.allocate(round_bytes_);
    }
    round_.upload(round, bytes_of_tally(kind), round_memory_.get(),
                  [&]() -> Stream& { return local().staging.stream(); });
  }

  void back_up(const Round& round, TallyKind kind, std::span<const HeldShard> parents) override {
    GpuThreadState& state = local();
    state.spot_check.foresee(round, kind, parents);
    state.solver.back_up(round, round_, kind, parents);
    state.spot_check.check_values(kind);
  }

 private:
  struct GpuThreadState {
    explicit GpuThreadState(const GpuBackend& backend)
        : staging(backend.device_, backend.staging_bytes(),
                  [&backend](std::size_t bytes) { backend.check_lane(bytes); }),
          spot_check(backend.rules_),
          solver(backend.rules_, staging) {}

    StagingBuffer staging;
    SpotCheck spot_check;
    std::optional<DeviceFinder> finder;
    DeviceSolver solver;
  };

  std::uint64_t staging_bytes() const { return memory_.needs().bytes_per_thread; }
  void check_lane(std::uint64_t bytes) const {
    if (bytes * 4 * memory_.threads() > device_.memory())
      refuse_device(device_, bytes * 4 * memory_.threads());
  }

  GpuThreadState& local() {
    std::unique_ptr<GpuThreadState>& state = thread_states_.local();
    if (!state) state = std::make_unique<GpuThreadState>(*this);
    return *state;
  }

  const Rules& rules_;
  Device& device_;
  const MemoryPlan& memory_;
  Buffer round_memory_;
  std::uint64_t round_bytes_ = 0;
  DeviceRound round_;
  tbb::enumerable_thread_specific<std::unique_ptr<GpuThreadState>> thread_states_;
};

}  // namespace

BackendNeeds gpu_needs(const Device& device, std::uint64_t host_memory, int threads) {
  const std::uint64_t quarter_each = device.memory() / 4 / threads;
  if (quarter_each < least_lane_bytes) refuse_device(device, least_lane_bytes * 4 * threads);
  const std::uint64_t staging = std::bit_floor(std::min(
      {quarter_each, most_lane_bytes, std::max(host_memory / 16 / threads, least_lane_bytes)}));
  // A part's words, and its values on their way in and out, must fit a staging buffer.
  return {staging, std::bit_floor(quarter_each), staging / 128, 8};
}

std::unique_ptr<Backend> make_gpu_backend(const Rules& rules, Device& device,
                                          const MemoryPlan& memory) {
  return std::make_unique<GpuBackend>(rules, device, memory);
}

}  // namespace plybase
