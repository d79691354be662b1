// The commands that read a file of positions or games, or a policy.
#pragma once

#include "analysis/grading/grade.h"
#include "commands/files/batch.h"
#include "commands/request.h"
#include "commands/review.h"

namespace plybase {

// What would fail on every line fails here, once, before any input is read.
Batch open_batch(Request& request);

// Throws InputError for an entry without moves.
ReviewReport review(Request& request, const Batch::Entry& entry);

// As write_json(), and for these commands, `grade` and `sample` too. A bad entry is a line with
// `error`.
void write_json_of_any_command(Request& request, const Writer& write);

// `positions` stand in for the option of that name. The report refers to the game.
GradeReport grade(Request& request, const SharedGame& game,
                  std::optional<std::vector<GivenPosition>> positions = std::nullopt);

}  // namespace plybase
