// An NVIDIA card. The runtime is linked statically and loads the driver only here, so the program
// starts on a machine that has none.
#include <cuda_runtime.h>

#include "builder/gpu/device.h"
#include "builder/gpu/device_failure.h"

namespace plybase {
namespace {

constexpr unsigned threads_per_block = 256;

void check(cudaError_t result) {
  if (result == cudaErrorMemoryAllocation) throw_device_full();
  if (result != cudaSuccess) throw_device_failure(cudaGetErrorString(result));
}

template <class Kernel>
__global__ void __launch_bounds__(threads_per_block) run(Kernel kernel, std::uint64_t items) {
  const std::uint64_t item = std::uint64_t{blockIdx.x} * threads_per_block + threadIdx.x;
  if (item < items) kernel(item);
}

// The chosen card is a setting of each thread, and any thread may get a stream.
class CudaStream final : public Stream {
 public:
  explicit CudaStream(int card) : card_(card) {
    check(cudaSetDevice(card_));
    check(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking));
  }
  ~CudaStream() override {
    cudaStreamSynchronize(stream_);
    cudaStreamDestroy(stream_);
  }

  void upload(std::byte* to, const std::byte* from, std::size_t bytes) override {
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyHostToDevice, ready()));
  }
  void download(std::byte* to, const std::byte* from, std::size_t bytes) override {
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToHost, ready()));
  }
  void clear(std::byte* memory, std::size_t bytes) override {
    check(cudaMemsetAsync(memory, 0, bytes, ready()));
  }
  void find(Table<FindJob> jobs, std::uint64_t items) override { launch(FindKernel{jobs}, items); }
  void solve(TallyKind kind, Table<SolveJob> jobs, std::uint64_t items) override {
    with_tally(kind, [&](auto tally) { launch(SolveKernel<decltype(tally)>{jobs}, items); });
  }
  void wait() override { check(cudaStreamSynchronize(ready())); }

 private:
  cudaStream_t ready() const {
    check(cudaSetDevice(card_));
    return stream_;
  }

  template <class Kernel>
  void launch(Kernel kernel, std::uint64_t items) {
    const auto blocks = static_cast<unsigned>((items + threads_per_block - 1) / threads_per_block);
    run<<<blocks, threads_per_block, 0, ready()>>>(kernel, items);
    check(cudaGetLastError());
  }

  int card_;
  cudaStream_t stream_ = nullptr;
};

class CudaDevice final : public Device {
 public:
  CudaDevice(int card, int sharers) : card_(card) {
    check(cudaSetDevice(card_));
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, card_));
    name_ = properties.name;
    std::size_t free = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&free, &total));
    // The driver needs some for itself as kernels are loaded.
    memory_ = free / 10 * 9 / sharers;
  }

  std::string name() const override { return name_; }
  std::uint64_t memory() const override { return memory_; }

  Buffer allocate(std::size_t bytes) override {
    void* memory = nullptr;
    check(cudaSetDevice(card_));
    check(cudaMalloc(&memory, bytes));
    return {static_cast<std::byte*>(memory), [](std::byte* taken) { cudaFree(taken); }};
  }
  Buffer allocate_on_host(std::size_t bytes) override {
    void* memory = nullptr;
    check(cudaSetDevice(card_));
    const cudaError_t result = cudaMallocHost(&memory, bytes);
    if (result == cudaErrorMemoryAllocation) throw std::bad_alloc();
    check(result);
    return {static_cast<std::byte*>(memory), [](std::byte* taken) { cudaFreeHost(taken); }};
  }
  std::unique_ptr<Stream> open_stream() override { return std::make_unique<CudaStream>(card_); }

 private:
  int card_;
  std::string name_;
  std::uint64_t memory_ = 0;
};

}  // namespace

std::unique_ptr<Device> open_cuda_device(int local_rank, int local_ranks) {
  int cards = 0;
  const cudaError_t result = cudaGetDeviceCount(&cards);
  if (result != cudaSuccess || cards == 0) {
    throw_no_device(result == cudaErrorInsufficientDriver
                        ? "the NVIDIA driver is missing or too old"
                        : cudaGetErrorString(result == cudaSuccess ? cudaErrorNoDevice : result));
  }
  return std::make_unique<CudaDevice>(local_rank % cards, (local_ranks + cards - 1) / cards);
}

}  // namespace plybase
