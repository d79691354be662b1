// How much memory there is.
#pragma once

#include <cstdint>

namespace plybase {

// What this process can still take: the least that the machine, its container and its limits allow.
std::uint64_t available_memory();

}  // namespace plybase
