#include "catch.h"
#include "notation/names.h"
#include "search/textbook_search.h"
#include "search/tree_size.h"
#include "search/tuned_search.h"
#include "support.h"

namespace plybase {
namespace {

// Checks that no bound that alpha-beta reports is false, and returns minimax's value.
int compare_algorithms(const Rules& rules, Position position, int depth, Weights weights,
                       TunedSearch& tuned) {
  const SearchResult minimax = textbook_search(rules, {position}, {false, depth, weights, {}});
  const SearchResult alphabeta = textbook_search(rules, {position}, {true, depth, weights, {}});
  const SearchResult fast = tuned.search(position, depth);
  REQUIRE(alphabeta.value == minimax.value);
  REQUIRE(fast.value == minimax.value);
  REQUIRE(fast.moves.size() == minimax.moves.size());
  for (std::size_t i = 0; i < minimax.moves.size(); ++i) {
    REQUIRE(fast.moves[i].value == minimax.moves[i].value);
    REQUIRE(alphabeta.moves[i].value >= minimax.moves[i].value);
    if (alphabeta.moves[i].bound == Bound::exact) {
      REQUIRE(alphabeta.moves[i].value == minimax.moves[i].value);
    }
  }
  const TreeSize size = count_tree(rules, {position}, depth);
  REQUIRE(size.nodes == minimax.nodes);
  REQUIRE(size.games == minimax.leaves);
  return minimax.value;
}

TEST_CASE("the three algorithms agree at every depth, and with the database at the end") {
  const TemporaryFolder folder;
  std::mt19937_64 random(4);
  for (const char* name :
       {"tictactoe", "othello", "othello+misere+tournament", "connect4-4x4", "mnk-4x3-3"}) {
    const SharedRules game = make_game(name);
    Database database = build_database(folder / "games.sqlite", name, Layout::packed);
    for (int round = 0; round < 6; ++round) {
      const Weights weights{round + 1, round - 3, 1};
      // One table serves all depths and positions, as it does in `play`.
      TunedSearch tuned(*game, weights);
      for (const State& state : random_game(*game, random)) {
        const int empties = game->geometry().empties(state.position);
        INFO(name << " " << state_text(*game, state));
        const Values stored = database.oracle(*game).values(state, Detail::all);
        const Values solved = tuned.solve(state.position);
        REQUIRE(solved.score == stored.score);
        REQUIRE(solved.distance == stored.distance);
        if (empties > (game->look().style == Style::marks ? 7 : 10)) continue;
        for (int depth = 0; depth < empties; ++depth) {
          compare_algorithms(*game, state.position, depth, weights, tuned);
        }
        REQUIRE(plain_value(compare_algorithms(*game, state.position, empties, weights, tuned)) ==
                stored.score);
      }
    }
  }
}

TEST_CASE("the three algorithms agree on the largest boards") {
  std::mt19937_64 random(5);
  for (const char* name : {"othello-8x8", "connect4-7x6"}) {
    const SharedRules game = make_game(name);
    TunedSearch tuned(*game, {});
    const std::vector<State> states = random_game(*game, random);
    for (std::size_t i = 0; i < states.size(); i += 8) {
      compare_algorithms(*game, states[i].position, 5, {}, tuned);
    }
  }
}

// Rules in which every move leads to the same class, so that counts grow without the layers
// growing.
class Funnel final : public Rules {
 public:
  Funnel() : Rules({"funnel"}, Geometry(8, 8, Geometry::Symmetries::all)) {}
  Position start() const override { return {}; }
  Bits placements(Position position) const override { return ~position.occupied(); }
  Position place(Position position, int /*cell*/) const override {
    return {low_bits(position.pieces() + 1), 0};
  }
  int final_score(Position /*position*/) const override { return 0; }
  int estimate(Position /*position*/, const Weights& /*weights*/) const override { return 0; }
  std::optional<std::string> why_impossible(const State& /*state*/) const override { return {}; }
  void describe_slice(Bits /*occupied*/, SliceRules& /*out*/) const override {}
  void list_captures(Bits /*occupied*/, int /*cell*/,
                     std::vector<Capture>& /*out*/) const override {}
};

TEST_CASE("a count never overflows in silence") {
  std::uint64_t games = 1;
  for (int moves = 64; moves > 54; --moves) games *= moves;
  CHECK(count_tree(Funnel(), {}, 10).games == games);
  CHECK(refusal([] { count_tree(Funnel(), {}, 11); }).starts_with("the count overflows"));
}

TEST_CASE("a win ranks above every estimate, a loss below, and a draw as 0") {
  constexpr int largest_estimate = 1'000'000;
  CHECK(value_of_result(1) > largest_estimate);
  CHECK(value_of_result(-1) < -largest_estimate);
  CHECK(value_of_result(0) == 0);
  for (int score = -max_cells; score <= max_cells; ++score) {
    CHECK(plain_value(value_of_result(score)) == score);
  }
}

}  // namespace
}  // namespace plybase
