// The commands that answer about one position, or list games.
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

}  // namespace plybase
