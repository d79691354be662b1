// Reads the board, the side and the moves of a record that has been unwrapped.
#pragma once

#include "notation/locate.h"

namespace plybase {

// The side is the record's `to_move`. Throws InputError.
Located read_parts(const Record& record, const ReadOptions& options, const CandidateGames& games);

}  // namespace plybase
