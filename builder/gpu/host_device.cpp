// The host as a device. Like a card, it does nothing until it is waited for, and its memory is
// limited and starts as rubbish. So the tests see a missing wait, clear or bound.
#include <atomic>
#include <cstring>
#include <utility>
#include <vector>

#include "base/errors.h"
#include "builder/gpu/device.h"
#include "builder/gpu/device_failure.h"

namespace plybase {
namespace {

class HostStream final : public Stream {
 public:
  HostStream(std::atomic<std::int64_t>& kernels_left, SimulatedDevice::Fault fault)
      : kernels_left_(kernels_left), fault_(fault) {}

  void upload(std::byte* to, const std::byte* from, std::size_t bytes) override {
    waiting_.emplace_back([=] { std::memcpy(to, from, bytes); });
  }
  void download(std::byte* to, const std::byte* from, std::size_t bytes) override {
    upload(to, from, bytes);
  }
  void clear(std::byte* memory, std::size_t bytes) override {
    waiting_.emplace_back([=] { std::memset(memory, 0, bytes); });
  }
  void find(Table<FindJob> jobs, std::uint64_t items) override {
    launch(FindKernel{jobs}, items);
    if (fault_ != SimulatedDevice::Fault::wrong_keys) return;
    // A class that cannot arise, which the backward pass would not miss.
    waiting_.emplace_back([=] {
      for (const FindJob& job : jobs) {
        if (job.bitmap != nullptr) job.bitmap[0] |= 1;
      }
    });
  }
  void solve(TallyKind kind, Table<SolveJob> jobs, std::uint64_t items) override {
    with_tally(kind, [&]<class Value>(Value) {
      launch(SolveKernel<Value>{jobs}, items);
      if (fault_ != SimulatedDevice::Fault::wrong_values) return;
      waiting_.emplace_back([=] {
        for (const SolveJob& job : jobs) {
          for (Value& value : std::span(reinterpret_cast<Value*>(job.values), job.parents.classes))
            ++value.best_preference;
        }
      });
    });
  }
  void wait() override {
    for (const auto& work : std::exchange(waiting_, {})) work();
  }

 private:
  template <class Kernel>
  void launch(Kernel kernel, std::uint64_t items) {
    if (--kernels_left_ < 0) throw_device_failure("the simulation was told to");
    waiting_.emplace_back([=] {
      for (std::uint64_t item = items; item-- > 0;) kernel(item);
    });
  }

  std::atomic<std::int64_t>& kernels_left_;
  SimulatedDevice::Fault fault_;
  std::vector<std::function<void()>> waiting_;
};

class HostDevice final : public Device {
 public:
  explicit HostDevice(const SimulatedDevice& setting)
      : memory_(setting.memory),
        fault_(setting.fault),
        kernels_left_(std::min<std::uint64_t>(setting.kernels_until_failure, INT64_MAX)) {}

  std::string name() const override { return "a simulated GPU"; }
  std::uint64_t memory() const override { return memory_; }

  Buffer allocate(std::size_t bytes) override {
    ensure((taken_ += bytes) <= memory_, "more was asked of the GPU's memory than was planned");
    Buffer buffer = allocate_on_host(bytes);
    std::memset(buffer.get(), 0xA5, bytes);
    return {buffer.release(), [this, bytes](std::byte* memory) {
              taken_ -= bytes;
              delete[] memory;
            }};
  }
  Buffer allocate_on_host(std::size_t bytes) override {
    return {new std::byte[bytes], [](std::byte* memory) { delete[] memory; }};
  }
  std::unique_ptr<Stream> open_stream() override {
    return std::make_unique<HostStream>(kernels_left_, fault_);
  }

 private:
  std::uint64_t memory_;
  SimulatedDevice::Fault fault_;
  std::atomic<std::uint64_t> taken_ = 0;
  std::atomic<std::int64_t> kernels_left_;
};

}  // namespace

std::unique_ptr<Device> open_host_device(const SimulatedDevice& setting) {
  return std::make_unique<HostDevice>(setting);
}

}  // namespace plybase
