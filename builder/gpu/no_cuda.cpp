// Takes the place of cuda_device.cu in a build without CUDA.
#include "builder/gpu/device.h"
#include "builder/gpu/device_failure.h"

namespace plybase {

std::unique_ptr<Device> open_cuda_device(int /*local_rank*/, int /*local_ranks*/) {
  throw_no_device("this program was built without the CMake option PLYBASE_CUDA");
}

}  // namespace plybase
