// Game trees, grades and reviews as text.
#pragma once

#include <string>

#include "analysis/grading/grade.h"
#include "commands/files/standings.h"
#include "commands/review.h"
#include "commands/tree.h"

namespace plybase {

std::string tree_text(const Game& rules, const GameTree& tree, bool for_terminal);
// For Graphviz.
std::string tree_dot(const Game& rules, const GameTree& tree);

// "a1", or "a1 ×4" for a move that stands for four.
std::string edge_label(const Game& rules, const TreeNode& node);

// For a headline.
std::string grade_verdict(const Grade& grade);
std::string grade_text(const GradeReport& report);

// Who won, where the game turned, and what each side gave away: a sentence each.
std::vector<std::string> review_verdict(const ReviewReport& report);
std::string review_text(const ReviewReport& report);
// Empty if no game was reviewed.
std::string standings_text(const Standings& standings);

}  // namespace plybase
