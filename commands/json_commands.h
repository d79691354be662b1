// The commands by name, for the doors that take and give JSON.
#pragma once

#include "commands/request.h"

namespace plybase {

using Writer = std::function<void(std::string_view)>;

// Writes what the command line prints with --json, for any command that reads no file. Throws
// InputError for another.
void write_json(Request& request, const Writer& write);

}  // namespace plybase
