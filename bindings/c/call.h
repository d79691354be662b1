// How a call becomes a request. A handle is a pool of readers, so threads share nothing else.
#pragma once

#include <variant>

#include "commands/request.h"
#include "plybase.h"

template <class Function>
struct plybase_callback {
  Function* function = nullptr;
  void* context = nullptr;
};

using AgentCallback =
    std::variant<plybase_callback<plybase_agent>, plybase_callback<plybase_move_agent>>;

// Still as text, with the callbacks.
struct plybase_options {
  // Empty if they are for any.
  std::string command;
  std::map<std::string, std::string> given;
  plybase_callback<plybase_progress> progress;
  plybase_callback<plybase_note> note;
  plybase_callback<plybase_history> history;
  // By the option that would name the player.
  std::map<std::string, AgentCallback, std::less<>> agents;
};

struct plybase_db {
  plybase::ReaderPool readers;
};

namespace plybase {

// The defaults for null.
const plybase_options& or_defaults(const plybase_options* options);
// Those that the command takes.
Options options_for(std::string_view command, const plybase_options* options);

std::unique_ptr<Agent> make_callback_agent(const PlayerOrder& order, const Dialect& dialect,
                                           const AgentCallback& agent,
                                           plybase_callback<plybase_history> history);

class Call {
 public:
  // `callbacks` may be null.
  Call(plybase_db* db, Options options, const plybase_options* callbacks);
  Call(plybase_db* db, std::string_view command, const plybase_options* options)
      : Call(db, options_for(command, options), options) {}

  Request& request() { return request_; }

 private:
  Options options_;
  Caller caller_;
  Request request_;
};

}  // namespace plybase
