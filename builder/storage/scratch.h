// The folder in which one rank keeps its checkpoints and the shards that are not in memory.
#pragma once

#include <optional>

#include "builder/cluster/cluster.h"
#include "builder/storage/workspace.h"

namespace plybase {

class Scratch {
 public:
  // By default it is the workspace's own folder, or for one of several ranks a folder beside that.
  // The writer's workspace must be there first, since its lock covers the folders of all ranks.
  Scratch(const Path& output, std::string_view job, const std::optional<Path>& chosen,
          const Cluster& cluster, const Workspace* workspace);

  const Path& folder() const { return folder_; }
  // Whether no earlier run had begun this job here.
  bool is_new() const { return is_new_; }
  void remove() const;
  // Once all ranks have finished: also the folders that other numbers of ranks have left here.
  void remove_with_earlier_runs() const;
  Path pattern_of_ranks() const { return stem_.string() + "-rank-*"; }

 private:
  // The folder's name, but for the rank.
  Path stem_;
  Path folder_;
  bool is_new_ = false;
  bool is_workspace_ = false;
  bool is_beside_output_ = false;
};

}  // namespace plybase
