// For scripts/check-cuda. Compiled by nvcc, each kernel stores a byte in the second item of an
// array, so its code shows the stride and the offset that the device uses. Compiled for the host,
// the program prints what those should be.
#include <cstdio>

#include "builder/gpu/device_types.h"

using namespace plybase;

#ifdef __CUDACC__
#define PROBE(name, Type, place)                            \
  extern "C" __global__ void name(Type* items) {            \
    *reinterpret_cast<volatile char*>(&items[1] place) = 1; \
  }
#else
#define PROBE(name, Type, place)                                                                   \
  {                                                                                                \
    std::array<Type, 2> items{};                                                                   \
    std::printf(#name " %td\n",                                                                    \
                reinterpret_cast<char*>(&items[1] place) - reinterpret_cast<char*>(items.data())); \
  }
#endif
#define PROBE_STRIDE(Type) PROBE(stride_of_##Type, Type, )
#define PROBE_FIELD(Type, field) PROBE(field##_of_##Type, Type, .field)

#ifdef __CUDACC__
PLYBASE_DEVICE_TYPES(PROBE_STRIDE, PROBE_FIELD)
#else
int main() {
  PLYBASE_DEVICE_TYPES(PROBE_STRIDE, PROBE_FIELD)
}
#endif
