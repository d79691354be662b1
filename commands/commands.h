// The commands whose results need no type of their own, and all of them by name.
#pragma once

#include "commands/request.h"
#include "lookup/answer_json.h"

namespace plybase {

Answer show(Request& request, const Located& position);
// One of the answer's moves, as the option `player` picks it. Only that move is solved, and by
// default only if that is quick.
RatedMove choose(Request& request, const Located& position);

// The families of games, or the one game that is named.
Json games_json(Request& request);
// The games of the database and of the shipped books, without opening a book.
std::vector<std::string> stored_game_names(Request& request);
// Those games, or the one that is named, each with how it is stored.
Json stored_games_json(Request& request);

// The option `count`. Throws InputError.
int sample_size(const Request& request);

// Random positions of a kind, such as wins in 7 with one right move.
// Calls `take` for each position. If that throws OutOfTime, the position is one that was not
// solved. Throws LimitError, with what it met, once the filter has let nothing through for long.
void sample(Request& request, const SharedGame& game, std::uint64_t count, bool wants_histories,
            const std::function<void(const Turn&)>& take);

using Writer = std::function<void(std::string_view)>;

// Writes what the command line prints with --json, for any command that reads no file. Throws
// InputError for another.
void write_json(Request& request, const Writer& write);

}  // namespace plybase
