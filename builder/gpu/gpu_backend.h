// The back end for a device. It streams layers of any size through the device's memory.
#pragma once

#include "builder/backend/backend.h"
#include "builder/gpu/device.h"

namespace plybase {

// Throws NotEnoughRoom if the device has too little memory for so many threads.
BackendNeeds gpu_needs(const Device& device, std::uint64_t host_memory, int threads);

std::unique_ptr<Backend> make_gpu_backend(const Rules& rules, Device& device,
                                          const MemoryPlan& memory);

}  // namespace plybase
