// Graphs whose checksums are right and whose values are not, as a faulty builder would write them.
#include "analysis/verify/verify.h"
#include "catch.h"
#include "schema/game_table.h"
#include "schema/graph_writer.h"
#include "schema/open.h"

namespace plybase {
namespace {

// The first player moves in all of them. Position 0 is the start, and each has its number for a
// board.
std::string first_problem_of(std::vector<GraphPosition> positions, bool has_cycles = true) {
  const Connection database = Connection::scratch();
  create_schema(database);
  upgrade_for_graphs(database);
  GraphInfo graph{.id = 1,
                  .name = "forged",
                  .has_random_values = positions[0].values.random.has_value(),
                  .positions = positions.size(),
                  .move_names = 2,
                  .has_cycles = has_cycles,
                  .start_board = "000"};
  for (const GraphPosition& position : positions) {
    graph.moves += position.moves.size();
    graph.last_stage = std::max(graph.last_stage, position.stage);
  }
  const auto fill = [&](Node id, GraphPosition& position) {
    position = positions[id];
    position.id = id;
    position.board = fmt::format("{:03}", id);
  };
  Progress silent;
  write_graph(database, graph, {fill, [](std::uint64_t id) { return id == 0 ? "a" : "b"; }},
              silent);
  GraphStore store(database, graph);
  Findings findings;
  prove_graph(store, false, findings, silent);
  return findings.total() == 0 ? "" : findings.first()[0].problem;
}

constexpr Values endless_draw{0, 0, std::nullopt, false, true, true};

TEST_CASE("A win that only goes round a cycle is no win") {
  const auto round = [](const Values& values) {
    return std::vector<GraphPosition>{{.values = values, .moves = {{0, 1}}},
                                      {.stage = 1, .values = values, .moves = {{0, 0}}}};
  };
  CHECK(first_problem_of(round(endless_draw)).empty());
  Values endless_win = endless_draw;
  endless_win.score = 1;
  for (const Values& values : {endless_win, Values{1, 1}, Values{0, 1}})
    CHECK(first_problem_of(round(values)).starts_with("its distance"));
  CHECK(first_problem_of(round(endless_draw), false).starts_with("its entry"));
}

TEST_CASE("A wrong score or stage is found") {
  std::vector<GraphPosition> positions = {{.values = {1, 1}, .moves = {{0, 1}, {1, 2}}},
                                          {.stage = 1, .values = {-1, 0}},
                                          {.stage = 1, .values = {1, 0}}};
  CHECK(first_problem_of(positions, false).empty());
  positions[0].values.score = -1;
  CHECK(first_problem_of(positions, false) == "its score is -1, but its moves give 1");
  positions[0].values.score = 1;
  positions[2].stage = 2;
  CHECK(first_problem_of(positions, false).starts_with("its stage"));
}

// Each step may lead back to the start, and the last wins. So play wins for sure, in the end.
std::vector<GraphPosition> ladder(int steps, const RandomPlay& claimed) {
  std::vector<GraphPosition> positions;
  for (int step = 0; step <= steps; ++step) {
    const double escapes = std::ldexp(1.0, step - steps);
    RandomPlay random{escapes, 0, 0, escapes};
    random.add(claimed, 1 - escapes);
    positions.push_back({.stage = step,
                         .parent = static_cast<Node>(std::max(step - 1, 0)),
                         .values = {1, steps - step, random}});
    if (step < steps) positions.back().moves = {{0, 0}, {1, static_cast<Node>(step + 1)}};
  }
  return positions;
}

TEST_CASE("Random-play values that agree with their children may still be wrong") {
  for (const int steps : {3, 60}) CHECK(first_problem_of(ladder(steps, {1, 0, 0, 1})).empty());
  CHECK(first_problem_of(ladder(3, {0, 1, 0, 0})).ends_with("the mean of its moves'"));
  CHECK(first_problem_of(ladder(60, {0, 1, 0, 0})).ends_with("those of its cycles"));
}

}  // namespace
}  // namespace plybase
