// The backward pass's results on their way into the workspace's database, in one of the layouts.
#pragma once

#include "builder/backward/backward.h"
#include "builder/storage/workspace.h"
#include "schema/format.h"

namespace plybase {

// Only the writer has a workspace. Both go on from what is in its database.
std::unique_ptr<LayerOutput> make_block_output(GameInfo& game, const Workspace* workspace);
std::unique_ptr<LayerOutput> make_row_output(GameInfo& game, const Workspace* workspace);

}  // namespace plybase
