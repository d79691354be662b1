// What the worker calls, beside the C library's plybase_message().
#include "boundary.h"
#include "commands/commands.h"

using namespace plybase;

extern "C" {

// Either may be empty. Nothing is read yet.
ReaderPool* plybase_js_open(const char* path, const char* shipped) {
  return new ReaderPool({std::make_shared<DatabaseFile>(path), shipped});
}

// As plybase_command(). Of `info` it gives only the games' names, which takes no book's download.
plybase_status plybase_js_ask(ReaderPool* readers, const char* command, const char* request_json,
                              char** json) {
  const auto ask = [&] {
    Options options(command, Door::javascript);
    options.set_all(request_json);
    Caller caller;
    Request request(options, *readers, caller);
    std::string text;
    if (options.command() == "info") {
      text = Json(stored_game_names(request)).line();
    } else {
      write_json(request, [&](std::string_view piece) { text += piece; });
    }
    *json = copy_of(text);
  };
  return guarded(ask, Door::javascript);
}
}
