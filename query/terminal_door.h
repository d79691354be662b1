// How a command line becomes a request.
#pragma once

#include "commands/request.h"

namespace plybase {

// Sets the option that the words without a name stand for. Throws InputError.
void set_positional(const std::vector<std::string>& words, Options& options);
Sources sources_of(const Options& options);
// Notes and progress go to standard error, and a player may be a file or a program.
Caller terminal_caller();

}  // namespace plybase
