// Taking moves back through a file, against a walk from the start.
#include "analysis/reachability.h"

#include <unordered_set>

#include "catch.h"
#include "games/position_graph.h"
#include "notation/transcript.h"
#include "support.h"

namespace plybase {
namespace {

TEST_CASE("Just the positions that play reaches can arise, and their moves lead there") {
  const std::string game = GENERATE("othello-4x4", "othello-5x3", "othello-3x4+parallel");
  INFO(game);
  const TemporaryFolder folder;
  Database database = build_database(folder / "game.sqlite", game, Layout::packed);
  const SharedRules rules = make_game(game);
  const PositionGraph graph(*rules);
  std::unordered_set<State, PositionHash> reached;
  for (std::uint32_t index = 0; index < graph.size(); ++index) reached.insert(graph.state(index));
  if (game == "othello-4x4") REQUIRE(reached.size() == 62'789);

  Reachability reachability(database.oracle(*rules));
  std::size_t wrong = 0;
  for (const State& state : reached) {
    for (const Symmetry& symmetry : rules->geometry().symmetries()) {
      for (const Side side : {Side::first, Side::second}) {
        const State image{symmetry.apply(state.position), side};
        wrong += reachability.can_arise(image) != reached.contains(image) ? 1 : 0;
      }
    }
    wrong += replay(*rules, rules->start_state(), reachability.moves_to(state)) != state ? 1 : 0;
  }
  CHECK(wrong == 0);
}

}  // namespace
}  // namespace plybase
