// An answer as JSON and as text.
#pragma once

#include <string>

#include "lookup/answer.h"
#include "base/json.h"

namespace plybase {

// An object with `game`, `board` and `to_move`, which most reports begin with.
Json position_json(const Rules& rules, const State& state);
void set_values(Json& object, const Values& values);

Json answer_json(const Rules& rules, const Answer& answer);
std::string answer_text(const Rules& rules, const Answer& answer);

}  // namespace plybase
