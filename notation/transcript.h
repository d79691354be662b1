// Reading moves. docs/notation.md lists the forms.
#pragma once

#include <string_view>
#include <vector>

#include "games/rules.h"
#include "notation/dialects/dialect.h"

namespace plybase {

// The moves played from `state`, with a pass put in wherever one is forced before a placement.
// Throws InputError that names the first move that is unreadable or illegal.
std::vector<Move> parse_transcript(const Game& game, State state, std::string_view text,
                                   const Dialect& dialect = {});

// "b1c1", "1. B1" or "b:B1". No board begins so.
bool begins_with_move(std::string_view text);

// For a transcript that may be PGN's movetext, as one that begins with "1." is. Throws InputError.
std::string without_pgn_remarks(std::string transcript);

// Exactly one legal move.
Move parse_move(const Game& game, const State& state, std::string_view text,
                const Dialect& dialect = {});

// The same, but nothing for a cell of the board, or a pass, that is not legal here.
std::optional<Move> parse_move_if_legal(const Game& game, const State& state, std::string_view text,
                                        const Dialect& dialect = {});

State replay(const Game& game, State state, const std::vector<Move>& moves);

}  // namespace plybase
