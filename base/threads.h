// How many threads a process can really have.
#pragma once

#include "base/platform.h"

namespace plybase {

// Up to `wanted`, and at least 1: as many as the limits on processes and on address space let
// start. A thread pool that fails to start one ends the process, so ask first.
int startable_threads(int wanted);

}  // namespace plybase
