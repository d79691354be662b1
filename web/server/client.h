// What every route needs to know of the client.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/progress.h"

namespace plybase {

// The cause, and the remedies that name only the settings that a request has.
std::string for_client(const Error& error);
Notes keeping_in(std::vector<std::string>& notes);

// For a Watch. It throws Stopped.
std::function<void()> stop_if_client_leaves(std::function<bool()> has_client_left);

}  // namespace plybase
