// A grade as JSON and as text.
#pragma once

#include <optional>
#include <string>

#include "analysis/grading/grade.h"
#include "query/agents/policy.h"
#include "base/json.h"

namespace plybase {

struct GradeReport {
  const Rules& rules;
  // As the user named it.
  std::string agent;
  Grade grade;
  // For a policy file.
  std::optional<Policy::Coverage> coverage;
};

// One sentence.
std::string grade_verdict(const Grade& grade);
std::string grade_text(const GradeReport& report);
Json grade_json(const GradeReport& report);

}  // namespace plybase
