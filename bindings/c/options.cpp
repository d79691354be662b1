#include "base/text.h"
#include "boundary.h"
#include "call.h"

namespace plybase {

namespace {

template <class Function>
plybase_status set_agent(plybase_options* options, const char* role, Function* agent,
                         void* context) {
  return guarded([&] {
    const std::string name = text_of(role);
    if (name != "player" && name != "opponent" && name != "first" && name != "second")
      throw InputError("an agent's role is player, opponent, first or second, not {}", quote(name));
    required(options, "options").agents[name] =
        plybase_callback<Function>{&required(agent, "agent"), context};
  });
}

}  // namespace

const plybase_options& or_defaults(const plybase_options* options) {
  static const plybase_options defaults;
  return options == nullptr ? defaults : *options;
}

Options options_for(std::string_view command, const plybase_options* options) {
  Options taken(command, Door::library);
  for (const auto& [role, agent] : or_defaults(options).agents) {
    if (taken.takes(role)) taken.set(role, "agent");
  }
  for (const auto& [name, value] : or_defaults(options).given) {
    if (taken.takes(name)) taken.set(name, value);
  }
  return taken;
}

}  // namespace plybase

using namespace plybase;

plybase_status plybase_options_new(plybase_options** options) {
  return plybase_options_new_for(nullptr, options);
}

plybase_status plybase_options_new_for(const char* command, plybase_options** options) {
  return guarded([&] {
    plybase_options*& made = required(options, "options");
    made = new plybase_options{command == nullptr ? "" : Options(command, Door::library).command()};
  });
}

void plybase_options_free(plybase_options* options) {
  delete options;
}

plybase_status plybase_options_set(plybase_options* options, const char* name, const char* value) {
  return guarded([&] {
    const std::string& command = required(options, "options").command;
    if (command.empty()) {
      check_option_of_any_command(text_of(name), &required(value, "value"), Door::library);
    } else {
      Options(command, Door::library).set(text_of(name), &required(value, "value"));
    }
    options->given[replace_all(name, "_", "-")] = value;
  });
}

plybase_status plybase_options_set_agent(plybase_options* options, const char* role,
                                         plybase_agent* agent, void* context) {
  return set_agent(options, role, agent, context);
}

plybase_status plybase_options_set_move_agent(plybase_options* options, const char* role,
                                              plybase_move_agent* agent, void* context) {
  return set_agent(options, role, agent, context);
}

void plybase_options_on_progress(plybase_options* options, plybase_progress* callback,
                                 void* context) {
  if (options != nullptr) options->progress = {callback, context};
}

void plybase_options_on_note(plybase_options* options, plybase_note* callback, void* context) {
  if (options != nullptr) options->note = {callback, context};
}

void plybase_options_on_history(plybase_options* options, plybase_history* callback,
                                void* context) {
  if (options != nullptr) options->history = {callback, context};
}
