#include "commands/files/file_commands.h"
#include "query/commands/command.h"

namespace plybase {
namespace {

int run_batch_command(Request& request) {
  Batch batch = open_batch(request);
  run_batch(
      request, batch, Batch::look_up, [](const Json& answer) { print(answer.line()); },
      flush_output);
  flush_output();
  batch.require_no_bad_entry();
  return 0;
}

}  // namespace

Command batch_command() {
  return {
      "batch",
      "many positions: a line in, a JSON object out",
      {"plybase batch [FILE] [OPTION...]",
       "Answers each position of a file or of standard input with one line of JSON, at once, so\n"
       "that another program can keep it open. The input is plain lines, JSON Lines, or CSV or\n"
       "TSV with the columns board and perhaps to_move, game and moves; or a JSON list, GGF, PGN\n"
       "or WTHOR. A bad line gets an object with \"error\"; the run goes on, and exits 2 at the "
       "end.",
       {"echo 010200000 | plybase batch", "plybase batch positions.csv > answers.jsonl"}},
      run_batch_command};
}

}  // namespace plybase
