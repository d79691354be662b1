// An agent that is a function of the caller's.
#pragma once

#include "commands/request.h"
#include "options.h"

namespace plybase {

std::unique_ptr<Agent> make_callback_agent(const PlayerOrder& order, const Dialect& dialect,
                                           plybase_callback<plybase_agent> agent,
                                           plybase_callback<plybase_history> history);

}  // namespace plybase
