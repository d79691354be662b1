// A reviewed game as text.
#pragma once

#include "commands/review.h"

namespace plybase {

std::string review_text(const ReviewReport& report);

}  // namespace plybase
