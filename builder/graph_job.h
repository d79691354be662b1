// A request's games that are solved as graphs. They are solved in memory, and have no checkpoints.
#pragma once

#include <deque>

#include "builder/build.h"
#include "builder/graph/graph_file.h"
#include "builder/graph/rules_graph.h"
#include "builder/graph/solved_graph.h"
#include "builder/storage/workspace.h"

namespace plybase {

class GraphJob {
 public:
  // It reads their names, and refers to the request.
  explicit GraphJob(const BuildRequest& request);

  const std::vector<std::string>& names() const { return names_; }
  // What it adds to describe_job().
  std::string description() const;
  // On the threads of the arena that it is called in.
  void solve(Progress& progress);
  std::vector<GraphInfo> write(const Workspace& workspace, Progress& progress);

 private:
  const BuildRequest& request_;
  std::deque<GraphFile> files_;
  std::vector<std::string> names_;
  std::deque<SolvedGraph> solved_;
  std::deque<RulesGraph> solved_rules_;
};

}  // namespace plybase
