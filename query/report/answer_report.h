// An answer as text.
#pragma once

#include <string>

#include "lookup/answer_json.h"

namespace plybase {

std::string answer_text(const Rules& rules, const Answer& answer);

}  // namespace plybase
