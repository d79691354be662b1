// Playouts and enumeration, against the built tables.
#include <set>

#include "catch.h"
#include "search/random/enumerator.h"
#include "search/random/playout_kernels.h"
#include "search/random/playouts.h"
#include "support.h"

namespace plybase {
namespace {

TEST_CASE("The enumerator has the builder's values, however it merges positions") {
  const std::string game = GENERATE("connect4-5x4", "connect3-4x4+misere", "connect4-4x4+wrap",
                                    "mnk-4x3-3", "mnk-4x3-3+wrap+misere", "othello-4x4+tournament");
  INFO(game);
  const TemporaryFolder folder;
  Database database = build_database(folder / "game.sqlite", game, Layout::packed);
  const SharedRules rules = placement_game(game);
  const auto store = open_store(database.connection(), database.require(*rules));
  const auto enumerator = make_enumerator(*rules);
  std::mt19937_64 random(4);
  for (int played = 0; played < 20; ++played) {
    for (const State& state : random_game(*rules, random)) {
      const auto stored = store->find(rules->class_of(state.position), Detail::all);
      REQUIRE(agree_when_rounded(enumerator->solve(state.position), stored.value()));
    }
  }
}

TEST_CASE("Every processor plays the same games") {
  const std::string game = GENERATE("connect4", "connect5-8x8+wrap", "mnk-8x8-3+misere",
                                    "mnk-5x1-2", "othello-8x8", "othello-10x6+tournament");
  INFO(game);
  const SharedRules rules = placement_game(game);
  const auto tally = [&](bool may_use_fast_target) {
    std::mt19937_64 random(1);
    const PlayoutTally found =
        make_playout_kernel(*rules, may_use_fast_target)(rules->start(), 301, random);
    return std::tuple{found.wins, found.losses, found.scores, found.squared_scores};
  };
  CHECK(tally(true) == tally(false));
}

TEST_CASE("A few playouts are not biased towards short games") {
  const SharedRules rules = placement_game("tictactoe");
  const State start = rules->start_state();
  const int count = GENERATE(1, 3, 9);
  constexpr int seeds = 20'000;
  double wins = 0;
  for (int seed = 0; seed < seeds; ++seed)
    wins += run_playouts(*rules, {&start, 1}, {count, seed}, 1).front().mean.win;
  // 737 in 1,260, within four standard errors.
  CHECK(std::abs(wins / seeds - 737.0 / 1260) < 4 * 0.493 / std::sqrt(seeds * count));
}

TEST_CASE("A table's slot depends on every cell") {
  constexpr int cells = 10;
  constexpr Bits slots = 1 << 13;
  for (int first = 0; first + cells <= max_cells; ++first) {
    std::set<Bits> movers;
    std::set<Bits> opponents;
    for (Bits pieces = 0; pieces < bit(cells); ++pieces) {
      movers.insert(hash_of(Position{pieces << first, 0}) % slots);
      opponents.insert(hash_of(Position{0, pieces << first}) % slots);
    }
    // At random, 963 of the 1,024 would get a slot that is still free.
    CHECK(std::min(movers.size(), opponents.size()) > 900);
  }
}

}  // namespace
}  // namespace plybase
