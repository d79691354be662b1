#include "search/scores/score_solver.h"

namespace plybase {

bool has_score_solver(const GraphRules& rules) {
  return rules.traits().family == "hex" || rules.traits().family == "kalah";
}

std::unique_ptr<ScoreSolver> make_score_solver(const GraphRules& rules) {
  if (!has_score_solver(rules)) return nullptr;
  return rules.traits().family == "hex" ? make_hex_solver(rules) : make_kalah_solver(rules);
}

}  // namespace plybase
