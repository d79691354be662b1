// A processor that can do the work of both passes. A new one gets a folder beside cpu/ and gpu/,
// and job.cpp picks it.
#pragma once

#include <memory>

#include "builder/backward/backward_backend.h"
#include "builder/forward/forward_backend.h"

namespace plybase {

class Backend : public ForwardBackend, public BackwardBackend {
 public:
  // Frees what a pass has needed.
  virtual void rest() {}
};

}  // namespace plybase
