// Putting finished games into the output file, which may be the user's database too.
//
// Others may have a plain file open, so it is changed only by one of SQLite's own transactions:
// renaming a new file over it would part their locks, journals and commits from the content
// (https://sqlite.org/howtocorrupt.html). Only where there is no file yet, or a compressed one that
// no SQLite client can have open, does a whole file move into place.
#pragma once

#include "base/progress.h"
#include "builder/storage/workspace.h"
#include "games/catalog.h"
#include "games/graph_rules.h"

namespace plybase {

struct Output {
  Path path;
  // For a new file. One that exists keeps its form.
  bool wants_compression = false;
};

// Throws unless the games can be added to the output without changing anything else in it, and all
// that will stay there is whole.
void check_output(const Output& output, const std::vector<SharedRules>& games,
                  const std::vector<SharedGraphRules>& graph_games,
                  const std::vector<std::string>& graphs, Progress& progress);

// Adds the workspace's games, in the place of any of the same names. If it fails, the workspace
// still has them.
void publish(Workspace& workspace, const Output& output, Progress& progress);

}  // namespace plybase
