#include "support.h"

#include <cmath>
#include <cstdlib>

#include "analysis/verify/verify.h"
#include "notation/locate.h"
#include "notation/rules_file.h"
#include "schema/open.h"

namespace plybase {

TemporaryFolder::TemporaryFolder() {
  std::string name = std::filesystem::temp_directory_path() / "plybase-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw_system_error("write", name);
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

Database build_database(const Path& file, const std::string& game, Layout layout,
                        std::optional<int> horizon, std::optional<int> threads) {
  return build_database({{make_game(game)}, file, layout, true, horizon, std::nullopt, threads});
}

Database build_database(const BuildRequest& request) {
  std::filesystem::remove(request.output);
  Cluster alone;
  Progress silent;
  build(request, alone, silent);
  return Database(open_database(request.output));
}

std::vector<State> random_game(const Game& rules, std::mt19937_64& random) {
  std::vector<State> states = {rules.start_state()};
  while (true) {
    const MoveList moves = rules.moves(states.back());
    if (moves.empty() || states.size() > 200) return states;
    states.push_back(rules.play(states.back(), moves[static_cast<int>(random() % moves.size())]));
  }
}

std::string refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

bool agree_when_rounded(const Values& exact, const Values& rounded) {
  const RandomPlay a = exact.random.value();
  const RandomPlay b = rounded.random.value();
  return exact.score == rounded.score && exact.distance == rounded.distance &&
         std::abs(a.win - b.win) <= 2e-5 && std::abs(a.draw - b.draw) <= 2e-5 &&
         std::abs(a.loss - b.loss) <= 2e-5 && std::abs(a.score - b.score) <= 1e-3;
}

std::vector<std::string> problems_in(Database& database, std::optional<std::uint64_t> memory) {
  std::vector<const GameInfo*> games;
  for (const GameInfo& game : database.games()) games.push_back(&game);
  Findings findings;
  Progress silent;
  VerifyScope scope;
  scope.resources.memory = memory;
  verify(database, {games}, scope, findings, silent);
  std::vector<std::string> problems;
  for (const Finding& finding : findings.first()) {
    problems.push_back(finding.board + ": " + finding.problem);
  }
  return problems;
}

State read_state(const Game& rules, const std::string& text, const std::string& side) {
  return locate_in(rules, Record::of("", text, side), {}, {}).state;
}

SharedRules placement_game(const std::string& text) {
  return require_cells(game_of_text(text), "this test");
}

}  // namespace plybase
