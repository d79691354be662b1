#include "builder/gpu/device_failure.h"

#include "base/errors.h"

namespace plybase {
namespace {

constexpr const char* way_on =
    "the same command goes on from its checkpoints, with `device cpu` too";

}  // namespace

void throw_no_device(const char* cause) {
  throw SystemError(Remedy{"`device cpu` needs none"}, "there is no GPU to use: {}", cause);
}

void throw_device_full() {
  throw SystemError(Remedy{way_on},
                    "the GPU ran out of memory, which another program may have taken");
}

void throw_device_failure(const char* cause) {
  throw SystemError(Remedy{way_on}, "the GPU failed: {}", cause);
}

}  // namespace plybase
