// A processor with a memory of its own, as the GPU back end sees it. Failures are SystemErrors.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "builder/gpu/device_code.h"

namespace plybase {

using Buffer = std::unique_ptr<std::byte, std::function<void(std::byte*)>>;

// Work that is done in order, beside that of other streams. One thread uses it at a time.
class Stream {
 public:
  Stream() = default;
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  virtual ~Stream() = default;

  // None of these need be done before wait().
  virtual void upload(std::byte* to, const std::byte* from, std::size_t bytes) = 0;
  virtual void download(std::byte* to, const std::byte* from, std::size_t bytes) = 0;
  virtual void clear(std::byte* memory, std::size_t bytes) = 0;
  virtual void find(Table<FindJob> jobs, std::uint64_t items) = 0;
  virtual void solve(TallyKind kind, Table<SolveJob> jobs, std::uint64_t items) = 0;
  virtual void wait() = 0;
};

// Safe on any thread.
class Device {
 public:
  Device() = default;
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  virtual ~Device() = default;

  virtual std::string name() const = 0;
  // What was free for this process when it opened the device.
  virtual std::uint64_t memory() const = 0;
  virtual Buffer allocate(std::size_t bytes) = 0;
  // The host's own memory, of the kind that the device copies fastest.
  virtual Buffer allocate_on_host(std::size_t bytes) = 0;
  virtual std::unique_ptr<Stream> open_stream() = 0;
};

// The ranks of one machine take its cards in turn, and those on one card share its memory.
std::unique_ptr<Device> open_cuda_device(int local_rank, int local_ranks);

// For tests: a device that runs the device code on the host, and goes wrong as a card may.
struct SimulatedDevice {
  enum class Fault { none, wrong_keys, wrong_values };

  std::uint64_t memory = 0;
  std::uint64_t kernels_until_failure = UINT64_MAX;
  Fault fault = Fault::none;
};
std::unique_ptr<Device> open_host_device(const SimulatedDevice& setting);

}  // namespace plybase
