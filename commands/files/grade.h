// Measuring an agent against the solved game.
#pragma once

#include "analysis/grading/grade_json.h"
#include "commands/request.h"

namespace plybase {

// `positions` stand in for the option of that name. The report refers to the game.
GradeReport grade(Request& request, const SharedRules& game,
                  std::optional<std::vector<GivenPosition>> positions = std::nullopt);

}  // namespace plybase
