#include "call.h"

#include "base/units.h"
#include "boundary.h"
#include "commands/files/input.h"

namespace plybase {
namespace {

// Throws Stopped once the callback has asked to.
class CallbackProgress final : public Progress {
 public:
  explicit CallbackProgress(plybase_callback<plybase_progress> callback) : callback_(callback) {}

  void update(const Report& report) override {
    last_ = report;
    repeat();
  }

  // From a search or a wait within the work, so that it too can be stopped.
  void repeat() {
    if (!is_stopped_ && seconds_since(last_call_) >= 0.1) {
      last_call_ = std::chrono::steady_clock::now();
      is_stopped_ =
          callback_.function(callback_.context, last_.stage.c_str(), last_.done, last_.total) != 0;
    }
    if (is_stopped_) throw Stopped();
  }

 private:
  plybase_callback<plybase_progress> callback_;
  Report last_{"solving"};
  std::chrono::steady_clock::time_point last_call_ = std::chrono::steady_clock::now();
  bool is_stopped_ = false;
};

Caller caller_with(const plybase_options& callbacks) {
  Caller caller;
  if (const auto note = callbacks.note; note.function != nullptr)
    caller.note = [note](const std::string& text) { note.function(note.context, text.c_str()); };
  if (callbacks.progress.function != nullptr) {
    auto progress = std::make_unique<CallbackProgress>(callbacks.progress);
    caller.look = [meter = progress.get()] { meter->repeat(); };
    caller.progress = std::move(progress);
  }
  caller.own_player = [&callbacks](Request& request, const PlayerOrder& order) {
    const auto agent = callbacks.agents.find(order.role);
    return agent == callbacks.agents.end()
               ? policy_player(request, order)
               : make_callback_agent(order, request.dialect(), agent->second, callbacks.history);
  };
  return caller;
}

}  // namespace

Call::Call(plybase_db* db, Options options, const plybase_options* callbacks)
    : options_(std::move(options)),
      caller_(caller_with(or_defaults(callbacks))),
      request_(options_, required(db, "db").readers, caller_) {}

}  // namespace plybase
