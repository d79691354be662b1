// A game's score, move by move.
#pragma once

#include "query/drawing/canvas.h"
#include "query/report/review_report.h"

namespace plybase {

// A PDF has a page for each game, and any other picture only the last. It refers to the reports.
Picture review_picture(const std::vector<ReviewReport>& reports);

}  // namespace plybase
