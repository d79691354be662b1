// The games of one request, solved into the workspace's database.
#pragma once

#include "builder/build.h"
#include "builder/gpu/device.h"
#include "builder/storage/scratch.h"

namespace plybase {

// All that the content of the job's files depends on.
std::string describe_job(const BuildRequest& request);

struct JobSetting {
  const BuildRequest& request;
  Cluster& cluster;
  Progress& progress;
  // Null but on the writer.
  Workspace* workspace;
  const Scratch& scratch;
  // Null for the processor's own cores.
  Device* device;
  // The same on all ranks, whose plans must agree.
  std::uint64_t budget;
  int threads;
};

BuildResult run_job(const JobSetting& job);

}  // namespace plybase
