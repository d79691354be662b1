// Pictures of results. Each refers to its arguments.
#pragma once

#include "query/drawing/canvas.h"
#include "query/report/reports.h"
#include "search/game_tree.h"

namespace plybase {

// Each leaf takes a column; with more, the boards could not be read at any size that fits a screen.
constexpr std::size_t max_picture_leaves = 120;

// A small board at each node.
Picture tree_picture(const Game& rules, const GameTree& tree);

// The blunder rate by stage, above the worst positions.
Picture grade_picture(const GradeReport& report);

// The blunder rate of each group, with its interval.
Picture groups_picture(const GradeReport& report);

// A game's score, move by move.
// A PDF has a page for each game, and any other picture only the last.
Picture review_picture(const std::vector<ReviewReport>& reports);

}  // namespace plybase
