// The back end for the processor's own cores.
#pragma once

#include "builder/backend/backend.h"

namespace plybase {

std::unique_ptr<Backend> make_cpu_backend(const Rules& rules);

}  // namespace plybase
