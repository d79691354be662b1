// Putting finished games into the output file. The old file is never written to: a new one takes
// its place in one step, so readers see the old content or the new.
#pragma once

#include "builder/storage/workspace.h"

namespace plybase {

// Throws unless `output` is absent, or a Plybase file that can be replaced.
void check_output(const Path& output);

// The new file has the workspace's games, and all else that the old one had.
void publish(Workspace& workspace, const Path& output, bool compress);

}  // namespace plybase
