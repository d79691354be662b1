#include "commands/files/file_commands.h"
#include "commands/files/standings.h"

namespace plybase {

Batch open_batch(Request& request) {
  if (request.options().has("board") || request.options().has("moves"))
    throw request.misuse("a file has its own games, so it takes no position and no `moves`");
  Request part = request.part();
  if (part.options().command() == "review") {
    check_review_options(part);
  } else if (part.options().has("game")) {
    part.oracle(part.game());
  } else {
    part.reader().database();
  }
  // Opening a pipe may wait for its writer.
  part.reader().release();
  return Batch(part);
}

ReviewReport review(Request& request, const Batch::Entry& entry) {
  if (entry.position.moves.empty())
    throw InputError("this is a position, and review needs a game's moves");
  return review(request, entry.position);
}

void write_json_of_any_command(Request& request, const Writer& write) {
  const std::string& command = request.options().command();
  if (command == "grade")
    return write(request.with_notes(grade_json(grade(request, request.game()))).line());
  if (command == "sample") {
    const SharedGame game = request.game();
    return sample(request, game, sample_size(request), false,
                  [&](const Turn& turn) { write(position_json(*game, turn.state).line()); });
  }
  if (command != "batch" && !request.options().has("file")) return write_json(request, write);
  if (!request.options().has("file")) throw request.misuse("batch needs `file`");
  Standings standings;
  const auto reviewed = [&](Request& part, const Batch::Entry& entry) {
    const ReviewReport report = review(part, entry);
    standings.add(report);
    return review_json(report);
  };
  Batch batch = open_batch(request);
  run_batch(request, batch, command == "batch" ? Batch::look_up : Batch::Answerer(reviewed),
            [&](const Json& answer) { write(answer.line()); });
  if (batch.was_cut_short()) batch.require_no_bad_entry();
  if (request.options().is_on("by-player")) write(standings.json().line());
}

}  // namespace plybase
