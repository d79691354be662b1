#include "commands/files/file_commands.h"
#include "query/commands/command.h"

namespace plybase {

int run_batch(Request& request) {
  Batch batch = open_batch(request);
  run_batch(
      request, batch, Batch::look_up, [](const Json& answer) { print(answer.line()); },
      flush_output);
  flush_output();
  batch.require_no_bad_entry();
  return 0;
}

}  // namespace plybase
