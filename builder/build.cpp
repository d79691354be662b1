#include "builder/build.h"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <thread>

#include "base/errors.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/threads.h"
#include "builder/cpu/kernels.h"
#include "builder/job.h"
#include "builder/publishing/publish.h"
#include "builder/walk/memory_plan.h"

namespace plybase {
namespace {

void check_request(const BuildRequest& request) {
  for (const SharedRules& game : request.games) {
    const int empties = game->geometry().empties(game->start());
    if (request.horizon >= empties) {
      throw InputError(Remedy{"give a smaller `horizon`"},
                       "a horizon of {} leaves out every position of {}, whose start has {}",
                       *request.horizon, game->name(), counted(empties, "empty cell"));
    }
  }
  if (request.book && request.device == DeviceKind::gpu)
    throw InputError(Remedy{"use `device cpu`"},
                     "a book is solved by search, which does not run on a GPU");
}

std::unique_ptr<Device> open_device(const BuildRequest& request, const Cluster& cluster) {
  if (request.device == DeviceKind::cpu) return nullptr;
  if (request.trial.device_memory)
    return open_host_device(*request.trial.device_memory, request.trial.device_kernels);
  return open_cuda_device(cluster.local_rank(), cluster.local_size());
}

// Ranks that are not bound to cores of their own share those of the machine.
int choose_threads(const BuildRequest& request, const Cluster& cluster, std::uint64_t budget,
                   Progress& progress) {
  const int share =
      std::max(static_cast<int>(std::thread::hardware_concurrency()) / cluster.local_size(), 1);
  const int cores = cluster.size() == 1 ? available_cores() : std::min(available_cores(), share);
  const int threads = startable_threads(request.threads.value_or(threads_within(budget, cores)));
  if (request.threads > threads) {
    progress.note(fmt::format("going on with {}, since this process's limits allow no more",
                              counted(threads, "thread")));
  }
  return threads;
}

}  // namespace

BuildResult build(const BuildRequest& request, Cluster& cluster, Progress& progress) {
  check_request(request);
  const std::string job = describe_job(request);
  if (!cluster.all(cluster.gather(job)[0] == job))
    throw InputError("the ranks were given different games or options");
  const Output output{cluster.is_writer() ? resolve_links(request.output)
                                          : std::filesystem::absolute(request.output),
                      request.output.extension() == ".zst"};
  if (cluster.is_writer()) check_output(output);
  const std::unique_ptr<Device> device = open_device(request, cluster);
  const std::uint64_t budget = cluster.least(
      std::min(request.memory.value_or(UINT64_MAX), available_memory() / cluster.local_size()));
  const auto threads =
      static_cast<int>(cluster.least(choose_threads(request, cluster, budget, progress)));
  const tbb::global_control most_threads(tbb::global_control::max_allowed_parallelism, threads);

  const auto workspace =
      cluster.is_writer() ? std::make_unique<Workspace>(output.path, job) : nullptr;
  cluster.wait_for_all();
  const Scratch scratch(output.path, job, request.scratch, cluster, workspace.get());
  BuildResult result;
  tbb::task_arena(threads).execute([&] {
    result = run_job(
        {request, cluster, progress, workspace.get(), scratch, device.get(), budget, threads});
  });
  result.processor =
      device ? "on " + device->name() : fmt::format("{} kernels", kernels().instruction_set);
  scratch.remove();
  cluster.wait_for_all();
  if (workspace) {
    publish(*workspace, output, progress);
    workspace->remove();
  }
  return result;
}

}  // namespace plybase
