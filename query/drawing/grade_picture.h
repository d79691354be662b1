// The blunder rate by stage, above the worst positions.
#pragma once

#include "query/drawing/canvas.h"
#include "query/report/grade_report.h"

namespace plybase {

// It refers to the report.
Picture grade_picture(const GradeReport& report);

}  // namespace plybase
