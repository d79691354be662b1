#include "builder/build.h"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <thread>

#include "base/errors.h"
#include "base/platform.h"
#include "base/text.h"
#include "base/threads.h"
#include "builder/gpu/spot_check.h"
#include "builder/graph_job.h"
#include "builder/job.h"
#include "builder/kernels/kernels.h"
#include "builder/output/publish.h"
#include "builder/plan/memory_plan.h"
#include "schema/rules_table.h"

namespace plybase {
namespace {

void check_request(const BuildRequest& request, const Cluster& cluster) {
  for (const SharedRules& game : request.games) {
    const int empties = game->geometry().empties(game->start());
    if (request.horizon >= empties) {
      throw InputError(Remedy{"give a smaller `horizon`"},
                       "a horizon of {} leaves out every position of {}, whose start has {}",
                       *request.horizon, game->name(), counted(empties, "empty cell"));
    }
  }
  if (!request.graph_files.empty() &&
      (request.layout == Layout::packed || request.horizon || request.book ||
       request.device == DeviceKind::gpu || cluster.size() > 1)) {
    throw InputError(
        Remedy{"leave out `layout`, `horizon`, `book` and `device`"},
        "a user's own game is solved whole, by one process on the CPU, into the rows layout");
  }
  if (!request.graph_games.empty() &&
      (request.horizon || request.device == DeviceKind::gpu || cluster.size() > 1)) {
    throw InputError(Remedy{"leave out `horizon` and `device`"},
                     "{} is solved as a graph, by one process on the CPU",
                     request.graph_games[0]->name());
  }
  if (request.book && request.device == DeviceKind::gpu)
    throw InputError(Remedy{"use `device cpu`"},
                     "a book is solved by search, which does not run on a GPU");
}

std::unique_ptr<Device> open_device(const BuildRequest& request, const Cluster& cluster) {
  if (request.device == DeviceKind::cpu) return nullptr;
  if (request.trial.device) return open_host_device(*request.trial.device);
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
  check_request(request, cluster);
  GraphJob graphs(request);
  const std::string job = describe_job(request) + graphs.description();
  if (!cluster.all(cluster.gather(job)[0] == job))
    throw InputError("the ranks were given different games or options");
  const Output output{cluster.is_writer() ? resolve_links(request.output)
                                          : std::filesystem::absolute(request.output),
                      request.output.extension() == ".zst"};
  const MemoryBound memory_bound(request.memory);
  if (cluster.is_writer())
    check_output(output, request.games, request.graph_games, graphs.names(), progress);

  const std::unique_ptr<Device> device = open_device(request, cluster);
  const std::uint64_t budget = cluster.least(
      std::min(request.memory.value_or(UINT64_MAX), available_memory() / cluster.local_size()));
  const auto threads =
      static_cast<int>(cluster.least(choose_threads(request, cluster, budget, progress)));
  const tbb::global_control most_threads(tbb::global_control::max_allowed_parallelism, threads);

  tbb::task_arena arena(threads);
  // A fault in one of them must leave nothing behind.
  arena.execute([&] { graphs.solve(progress); });

  const auto workspace =
      cluster.is_writer() ? std::make_unique<Workspace>(output.path, job) : nullptr;
  const int most_ranks = workspace ? workspace->note_ranks(cluster.size()) : 0;
  const std::vector<GraphInfo> written = arena.execute(
      [&] { return workspace ? graphs.write(*workspace, progress) : std::vector<GraphInfo>(); });
  cluster.wait_for_all();
  const Scratch scratch(output.path, job, request.scratch, cluster, workspace.get());
  BuildResult result;
  try {
    arena.execute([&] {
      result = run_job(
          {request, cluster, progress, workspace.get(), scratch, device.get(), budget, threads});
    });
  } catch (const DeviceDisagrees&) {
    scratch.remove();
    if (workspace) workspace->remove();
    throw;
  } catch (const DamagedFile& error) {
    // Only the workspace is read here, and the next run checks it.
    throw SystemError("{}; the same command computes that part again", error.what());
  }
  result.graphs = written;
  result.processor =
      device ? "on " + device->name() : fmt::format("{} kernels", kernels().instruction_set);
  cluster.wait_for_all();
  scratch.remove_with_earlier_runs();
  cluster.wait_for_all();
  if (workspace) {
    if (most_ranks > cluster.size()) {
      progress.note(
          fmt::format("an earlier run had {} ranks; on machines that this one did not use, "
                      "their folders named {} can be deleted",
                      most_ranks, label_of(scratch.pattern_of_ranks())));
    }
    try {
      publish(*workspace, output, progress);
    } catch (const NameIsTaken&) {
      // Only a graph's rows show that, and no later run goes on from them.
      if (request.games.empty()) workspace->remove();
      throw;
    }
    workspace->remove();
  }
  return result;
}

}  // namespace plybase
