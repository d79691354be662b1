// A grade as JSON, the same for the command line, C and Python.
#pragma once

#include <string>

#include "analysis/grading/grade.h"
#include "base/json.h"

namespace plybase {

struct GradeReport {
  const Rules& rules;
  // As the user named them.
  std::string agent;
  std::optional<std::string> opponent;
  Grade grade;
};

Json grade_json(const GradeReport& report);

}  // namespace plybase
