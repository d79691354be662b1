// Reading moves. docs/notation.md lists the forms.
#pragma once

#include <string_view>
#include <vector>

#include "games/rules.h"

namespace plybase {

// The moves played from `state`, with a pass put in wherever one is forced before a placement.
// Throws InputError that names the first move that is unreadable or illegal.
std::vector<Move> parse_transcript(const Rules& rules, State state, std::string_view text);

// Exactly one legal move.
Move parse_move(const Rules& rules, const State& state, std::string_view text);

State replay(const Rules& rules, State state, const std::vector<Move>& moves);

}  // namespace plybase
