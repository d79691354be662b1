// A caller's options, still as text, and its callbacks.
#pragma once

#include <map>

#include "base/progress.h"
#include "options/options.h"
#include "plybase.h"

template <class Function>
struct plybase_callback {
  Function* function = nullptr;
  void* context = nullptr;
};

struct plybase_options {
  // Empty if they are for any.
  std::string command;
  std::map<std::string, std::string> given;
  plybase_callback<plybase_progress> progress;
  plybase_callback<plybase_note> note;
  plybase_callback<plybase_history> history;
  // By the option that would name the player.
  std::map<std::string, plybase_callback<plybase_agent>, std::less<>> agents;
};

namespace plybase {

// The defaults for null.
const plybase_options& or_defaults(const plybase_options* options);
// Those that the command takes.
Options options_for(std::string_view command, const plybase_options* options);

}  // namespace plybase
