// Answers as JSON, the same for the command line, C and Python.
#pragma once

#include "base/json.h"
#include "lookup/answer.h"
#include "lookup/reader.h"
#include "notation/dialects/dialect.h"
#include "notation/located.h"

namespace plybase {

// An object with `game`, `board` and `to_move`, which most reports begin with.
Json position_json(const Game& rules, const State& state);
void set_values(Json& object, const Values& values);

Json move_json(const Game& rules, const RatedMove& move, const Dialect& dialect);
Json answer_json(const Game& rules, const Answer& answer, const Dialect& dialect = {});
// What is needed to draw a game and to speak of it.
Json board_json(const Game& rules);
// What a text was read as, with nothing solved: the game, its moves, and where they lead.
Json line_json(const Located& located);
Json info_json(Reader& reader, const ChosenGames& games);

}  // namespace plybase
