// Progress on standard error.
#pragma once

#include <memory>

#include "base/progress.h"

namespace plybase {

// A bar on a terminal, and otherwise a plain line every two seconds.
std::unique_ptr<Progress> progress_meter();

}  // namespace plybase
