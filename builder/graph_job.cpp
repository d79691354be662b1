#include "builder/graph_job.h"

#include <set>

#include "base/platform.h"
#include "base/text.h"
#include "schema/open.h"

namespace plybase {

GraphJob::GraphJob(const BuildRequest& request) : request_(request) {
  std::set<std::string> taken;
  for (const SharedRules& game : request.games) taken.insert(fold(game->name()));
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
  if (files_.empty()) return;
  // So that a game without an end is refused before the system steps in.
  const MemoryBound bound(request_.memory.value_or(available_memory() / 4 * 3));
  std::deque<MemoryClaim> claims;
  for (GraphFile& file : files_) {
    ListedGraph listed = file.read(claims.emplace_back(), progress);
    solved_.emplace_back(std::move(listed), request_.with_random_values, progress);
  }
}

std::vector<GraphInfo> GraphJob::write(const Workspace& workspace, Progress& progress) {
  std::vector<GraphInfo> written;
  for (; !solved_.empty(); solved_.pop_front()) {
    upgrade_for_graphs(workspace.database());
    written.push_back(
        solved_.front().write(workspace.database(), std::ssize(written) + 1, progress));
  }
  return written;
}

}  // namespace plybase
