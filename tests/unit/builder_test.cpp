#include <hwy/targets.h>

#include "builder/kernels/kernels.h"
#include "catch.h"
#include "games/position_graph.h"
#include "notation/names.h"
#include "support.h"

namespace plybase {
namespace {

const std::vector<std::string> no_problems;

TEST_CASE("packed agrees with rows at every position, with a horizon and without") {
  const TemporaryFolder folder;
  for (const char* name :
       {"tictactoe", "mnk-5x2-3", "mnk-9x1-2", "connect4-4x3", "connect4-2x5", "othello",
        "othello-5x3", "othello-3x4", "othello-3x3", "othello-7x2", "othello-5x3+tournament",
        "othello-5x3+parallel", "othello-5x3+misere", "othello-4x3+tournament+parallel+misere"}) {
    const SharedRules game = make_game(name);
    const PositionGraph graph(*game);
    Database rows = build_database(folder / "rows.sqlite", name, Layout::rows);
    for (const std::optional<int> horizon : {std::optional<int>(), {0}, {3}}) {
      INFO(name << " with horizon " << horizon.value_or(-1));
      Database packed = build_database(folder / "packed.sqlite", name, Layout::packed, horizon);
      std::string disagreements;
      for (std::uint32_t index = 0; index < graph.size(); ++index) {
        const Position position = graph.state(index).position;
        if (!agree_when_rounded(rows.oracle(*game).values({position}, Detail::all),
                                packed.oracle(*game).values({position}, Detail::all)) ||
            packed.oracle(*game).is_stored({position}) !=
                (game->geometry().empties(position) > horizon)) {
          disagreements = state_text(*game, graph.state(index));
        }
      }
      CHECK(disagreements.empty());
      CHECK(problems_in(packed) == no_problems);
    }
  }
}

TEST_CASE("rows with a horizon pass the proof") {
  const TemporaryFolder folder;
  Database database = build_database(folder / "rows.sqlite", "othello-5x3", Layout::rows, 4);
  CHECK(problems_in(database) == no_problems);
}

TEST_CASE("every instruction set and thread count gives the plain rules' values, and one digest") {
  const TemporaryFolder folder;
  for (const char* name : {"othello-6x3", "othello", "connect4-4x4", "mnk-4x3-3"}) {
    const std::string digest =
        build_database(folder / "one.sqlite", name, Layout::packed, {}, 1).games().at(0).digest;
    int threads = 1;
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      INFO(name << " on " << hwy::TargetName(target));
      CHECK(kernels().instruction_set == std::string(hwy::TargetName(target)));
      Database database =
          build_database(folder / "many.sqlite", name, Layout::packed, {}, ++threads);
      CHECK(database.games().at(0).digest == digest);
      CHECK(problems_in(database) == no_problems);
      hwy::SetSupportedTargetsForTest(0);
    }
  }
}

// With the smallest sizes, these games go through split slices, sorted keys, rounds and evictions.
TEST_CASE("tiny shards, threads and a simulated GPU all give one digest") {
  const TemporaryFolder folder;
  for (const char* name : {"othello-6x3", "othello-5x3+misere", "othello", "connect4-4x4",
                           "connect4-2x9", "mnk-4x3-3+misere", "othello-20x2", "connect2-5x12"}) {
    for (const bool with_random : {true, false}) {
      BuildRequest request{{make_game(name)}, folder / "games.sqlite", std::nullopt, with_random};
      if (name != std::string("othello")) request.layout = Layout::packed;
      const std::string digest = build_database(request).games().at(0).digest;
      for (const DeviceKind device : {DeviceKind::cpu, DeviceKind::gpu}) {
        INFO(name << (with_random ? " with all values" : "")
                  << (device == DeviceKind::gpu ? " on the GPU" : ""));
        request.threads = with_random ? 3 : 1;
        request.device = device;
        request.trial = {with_random ? 50 : 200, SimulatedDevice{1 << 20}};
        CHECK(build_database(request).games().at(0).digest == digest);
      }
    }
  }
}

TEST_CASE("the proof needs no more than a few pages in memory") {
  const TemporaryFolder folder;
  for (const char* name : {"othello-5x3", "othello", "connect4-4x3", "othello-20x2"}) {
    for (const std::optional<int> horizon : {std::optional<int>(), {5}}) {
      INFO(name << " with horizon " << horizon.value_or(-1));
      Database database = build_database(folder / "packed.sqlite", name, Layout::packed, horizon);
      CHECK(problems_in(database, 64 << 10) == no_problems);
    }
  }
}

TEST_CASE("boards at the builder's edges") {
  const TemporaryFolder folder;
  for (const char* name : {"mnk-1x1-1", "othello-2x2", "connect4-1x26", "mnk-8x4-1", "mnk-8x8-1",
                           "othello-16x2", "othello-26x2"}) {
    INFO(name);
    Database database = build_database(folder / "edge.sqlite", name, Layout::packed);
    CHECK(problems_in(database) == no_problems);
  }
}

}  // namespace
}  // namespace plybase
