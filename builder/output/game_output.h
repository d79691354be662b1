// The backward pass's results on their way into the workspace's database, in one of the layouts.
#pragma once

#include "builder/backward/backward.h"
#include "builder/storage/workspace.h"
#include "schema/format.h"

namespace plybase {

class GameOutput : public LayerOutput {
 public:
  virtual TallyKind tally_kind() const = 0;
  // On the writer: completes the game in the database, and fills in its digests.
  virtual void finish(Progress& progress) = 0;
};

// Only the writer has a workspace. Both go on from what is in its database.
std::unique_ptr<GameOutput> make_block_output(GameInfo& game, const Workspace* workspace);
std::unique_ptr<GameOutput> make_row_output(GameInfo& game, const Workspace* workspace);

}  // namespace plybase
