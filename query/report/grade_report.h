// A grade as text.
#pragma once

#include <string>

#include "analysis/grading/grade_json.h"

namespace plybase {

// For a headline.
std::string grade_verdict(const Grade& grade);
std::string grade_text(const GradeReport& report);

}  // namespace plybase
