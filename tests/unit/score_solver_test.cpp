#include "search/scores/score_solver.h"

#include "catch.h"
#include "search/graph/solved_classes.h"
#include "support.h"

namespace plybase {
namespace {

TEST_CASE("a solver equals its game's table") {
  const std::string name =
      GENERATE("hex-1x4", "hex-5x1", "hex-3x3", "hex-4x3", "hex-3x4", "hex-7x2", "hex-2x7",
               "hex-5x3", "hex-4x4", "kalah-1x9", "kalah-2x9", "kalah-3x3", "kalah-4x2",
               "kalah-4x2+empty-capture", "kalah-5x1", "kalah-6x1+empty-capture");
  const SharedGame game = make_any_game(name);
  const GraphRules& rules = *game->graph_rules();
  Progress silent;
  const SolvedClasses table(
      {rules, rules.start_state(), false, [](Node /*classes*/, std::uint64_t /*bytes*/) {}},
      silent);
  const std::unique_ptr<ScoreSolver> solver = make_score_solver(rules);
  // All of the openings, which are the hardest, and a share of the rest.
  for (Node node = 0; node < table.size(); node += node < 20'000 ? 1 : 1 + table.size() / 50'000) {
    const State state = rules.state_of_class(table[node]);
    const int score = table.values(node).score;
    if (solver->reaches(state, score + 1) || !solver->reaches(state, score) ||
        solver->score(state) != score)
      FAIL(name << " " << rules.board_of(state) << " is worth " << score);
  }
  CHECK(table.size() > 1);
}

TEST_CASE("threads find the published score of Kalah") {
  const SharedGame game = make_any_game("kalah-6x4+empty-capture");
  const std::unique_ptr<ScoreSolver> solver = make_score_solver(*game->graph_rules());
  solver->set_threads(4);
  CHECK(solver->score(game->start_state()) == 10);
}

TEST_CASE("a solver that may keep next to nothing gives the same scores") {
  const auto [name, score] = GENERATE(table<std::string, int>({{"hex-6x6", 1}, {"kalah-4x2", 6}}));
  const MemoryBound least(0);
  const SharedGame game = make_any_game(name);
  CHECK(make_score_solver(*game->graph_rules())->score(game->start_state()) == score);
}

}  // namespace
}  // namespace plybase
