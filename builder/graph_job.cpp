#include "builder/graph_job.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <set>

#include "base/platform.h"
#include "base/text.h"
#include "schema/open.h"

namespace plybase {

GraphJob::GraphJob(const BuildRequest& request) : request_(request) {
  std::set<std::string> taken;
  for (const SharedRules& game : request.games) taken.insert(fold(game->name()));
  for (const SharedGraphRules& game : request.graph_games) {
    names_.push_back(game->name());
    if (!taken.insert(fold(game->name())).second)
      throw InputError("two games have the name {}", game->name());
  }
  for (const std::string& path : request.graph_files) {
    names_.push_back(files_.emplace_back(path).name());
    if (!taken.insert(fold(names_.back())).second)
      throw InputError("two games have the name {}", names_.back());
  }
}

std::string GraphJob::description() const {
  return names_.empty() ? "" : " graphs " + join(names_, " ");
}

void GraphJob::solve(Progress& progress) {
  if (names_.empty()) return;
  // So that a game without an end is refused before the system steps in.
  const MemoryBound bound(request_.memory.value_or(available_memory() / 4 * 3));
  const GraphRequest wanted{request_.with_random_values, request_.layout, request_.book};
  for (const SharedGraphRules& game : request_.graph_games) RulesGraph::check_size(*game, wanted);
  const Workers workers{tbb::this_task_arena::max_concurrency(),
                        [](std::size_t tasks, const Workers::Task& task) {
                          tbb::parallel_for(std::size_t{0}, tasks, task, tbb::simple_partitioner());
                        }};
  std::deque<MemoryClaim> claims;
  for (GraphFile& file : files_) {
    ListedGraph listed = file.read(claims.emplace_back(), progress);
    solved_.emplace_back(std::move(listed), request_.with_random_values, progress);
  }
  for (const SharedGraphRules& game : request_.graph_games)
    solved_rules_.emplace_back(game, wanted, workers, progress);
}

std::vector<GraphInfo> GraphJob::write(const Workspace& workspace, Progress& progress) {
  std::vector<GraphInfo> written;
  const auto write_all = [&](auto& games) {
    for (; !games.empty(); games.pop_front()) {
      upgrade_for_graphs(workspace.database());
      written.push_back(
          games.front().write(workspace.database(), std::ssize(written) + 1, progress));
    }
  };
  write_all(solved_rules_);
  write_all(solved_);
  return written;
}

}  // namespace plybase
