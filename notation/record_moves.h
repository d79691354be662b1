// The moves of a record: how their numbers are counted, and whether they follow its board.
#pragma once

#include "notation/dialects/dialect.h"
#include "notation/located.h"

namespace plybase {

// Plays them from `located.start`. Throws InputError.
void play_moves(const Record& record, const Dialect& dialect, Located& located);

// The game that a row's moves make from the start, if they may be those that led to its board.
std::optional<Located> game_from_start(const Record& record, const Dialect& dialect,
                                       const SharedRules& game);

}  // namespace plybase
