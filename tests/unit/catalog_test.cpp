// What games say of themselves, and the names by which they are found.
#include "games/catalog.h"

#include "catch.h"
#include "notation/rules_file.h"
#include "notation/transcript.h"
#include "support.h"

namespace plybase {
namespace {

std::string rules_with(const std::string& keys) {
  return R"({"name": "mine", "width": 4, "height": 3, )" + keys + "}";
}

std::string reason_after(const std::string& name, const std::vector<std::string>& moves) {
  const SharedRules game = placement_game(name);
  State state = game->start_state();
  for (const std::string& move : moves) state = game->play(state, parse_move(*game, state, move));
  REQUIRE(game->placements(state.position) == 0);
  return game->why_no_placement(state);
}

TEST_CASE("a title names the game, any unusual size, and the options") {
  const auto [name, title] = GENERATE(table<std::string, std::string>({
      {"mnk-3x3-3", "Tic-tac-toe"},
      {"tictactoe+misere+wrap", "Tic-tac-toe, wrapped, misère"},
      {"mnk-4x3-3", "Three in a row, 4×3"},
      {"mnk-12x1-9", "9 in a row, 12×1"},
      {"connect4", "Connect Four"},
      {"connect4-5x4+misere", "Connect Four, 5×4, misère"},
      {"connect5-7x6", "Connect Five, 7×6"},
      {"othello-8x8", "Othello"},
      {"othello", "Othello, 4×4"},
      {"othello-8x8+parallel+tournament", "Othello, tournament scoring, parallel start"},
      {rules_with(R"("k": 3, "misere": true)"), "mine, 4×3, misère"},
  }));
  CHECK(game_of_text(name)->title() == title);
}

TEST_CASE("a description states an option just when it is on") {
  const auto [with, words, without] = GENERATE(table<std::string, std::string, std::string>({
      {"mnk-5x4-3", "5 wide and 4 high", "mnk-4x5-3"},
      {"mnk-5x4-4", "4 or more in a row", "mnk-5x4-3"},
      {"tictactoe", "wins by being the first", "tictactoe+misere"},
      {"tictactoe+misere", "loses by being the first", "tictactoe"},
      {"tictactoe+wrap", "across all four edges", "connect4+wrap"},
      {"connect4+wrap", "across the left and right edges", "connect4"},
      {"connect4", "lowest free cell", "mnk-7x6-4"},
      {"connect4-3x3", "every game is a draw", "connect4-4x3"},
      {"othello-8x8", "Black has discs on e4 and d5", "othello-8x8+parallel"},
      {"othello+parallel", "b3 and c3 and moves first, and White has b2 and c2", "othello"},
      {"othello", "more discs wins", "othello+misere"},
      {"othello+misere", "fewer discs wins", "othello"},
      {"othello+tournament", "the empty cells are added", "othello"},
      {rules_with(R"("k": 3, "blocked": ["b2", "a1"])"), "(a1, b2)", rules_with(R"("k": 3)")},
      {rules_with(R"("k": 3, "blocked": ["b2"], "falls": true)"), "falls past",
       rules_with(R"("k": 3, "falls": true)")},
      {rules_with(R"("k": 3, "lines": [["a1", "d3"], ["d1", "a3"]])"),
       "diagonally, or all cells of one of these sets: d1 a3; a1 d3.", rules_with(R"("k": 3)")},
      {rules_with(R"("k": 3, "wrap": true)"), "row",
       rules_with(R"("lines": [["a1", "d3"]], "wrap": true)")},
  }));
  CHECK_THAT(game_of_text(with)->description(), Catch::Contains(words));
  CHECK_THAT(game_of_text(without)->description(), !Catch::Contains(words));
}

TEST_CASE("a game says why it is over") {
  const std::vector<std::string> column = {"a1", "b1", "a2", "c1", "a3"};
  CHECK(reason_after("tictactoe", column) == "o made 3 in a row.");
  CHECK(reason_after("tictactoe+misere", column) == "o made 3 in a row, which loses.");
  CHECK(reason_after("mnk-2x1-2", {"a1", "b1"}) == "The board is full, and nobody has 2 in a row.");
  CHECK(reason_after("othello-2x2", {}) == "The board is full. Discs: Black 2, White 2.");
}

TEST_CASE("when x begins, it takes its name and piece along") {
  const SharedRules game = make_game("tictactoe", U'x');
  CHECK(game->look().side(Side::first).name == "x");
  CHECK(game->look().side(Side::first).piece == Piece::cross);
  CHECK(game->mark_of(Side::second) == 'o');
  CHECK(make_game("othello", U'x')->look().side(Side::first).name == "Black");
}

TEST_CASE("each family has its words, and an example that is a game") {
  for (const GameFamily& family : game_families()) {
    CHECK(!family.title.empty());
    CHECK(family.description.ends_with('.'));
    CHECK_NOTHROW(game_of_text(family.example));
    CHECK_THAT(game_name_forms(), Catch::Contains(family.names));
  }
}

TEST_CASE("another name for a game is answered with the one that is meant") {
  const auto [given, meant] = GENERATE(table<std::string, std::string>({
      {"reversi", "othello"},
      {"Reversi-6x6+misere", "othello-6x6+misere"},
      {"gomoku", "mnk-8x8-5"},
      {"gomoku+wrap", "mnk-8x8-5+wrap"},
      {"gomoku-7x7", "mnk-7x7-5"},
      {"connect-four", "connect4"},
  }));
  CHECK_THROWS_WITH(make_game(given), Catch::EndsWith("did you mean '" + meant + "'?"));
  CHECK_NOTHROW(make_game(meant));
}

}  // namespace
}  // namespace plybase
