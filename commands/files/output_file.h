// Pictures, exports and items that go to a file.
#pragma once

#include <memory>

#include "base/files.h"

namespace plybase {

// Refuses to take the place of any database, or of anything but a plain file.
std::unique_ptr<PendingFile> open_output(const Path& path);
void write_output(const Path& path, std::string_view content);

// In lower case, with its dot.
std::string extension_of(const Path& path);

}  // namespace plybase
