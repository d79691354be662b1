// What every game must satisfy. A new game adds a name to `games_under_test`.
#include <algorithm>
#include <set>

#include "catch.h"
#include "notation/names.h"
#include "notation/rules_file.h"
#include "notation/transcript.h"
#include "query/report/board_text.h"
#include "query/report/wording.h"
#include "schema/block.h"
#include "support.h"

namespace plybase {
namespace {

const std::vector<std::string> games_under_test = {
    "connect3-4x3",
    "connect4-4x4+misere",
    "mnk-4x3-3+misere",
    "tictactoe",
    "mnk-4x3-3",
    "mnk-1x7-2",
    "mnk-12x1-3",
    "mnk-2x2-1",
    "mnk-8x8-5",
    "mnk-5x4-4+wrap",
    "connect4-5x4+wrap+misere",
    R"({"name": "holes", "width": 4, "height": 4, "k": 3, "blocked": ["b2", "c3"]})",
    R"({"name": "ledges", "width": 5, "height": 5, "k": 4, "falls": true, "blocked": ["a5", "b3"]})",
    R"({"name": "odd", "width": 3, "height": 3, "lines": [["a1", "c2"], ["b1", "b2", "a3"]]})",
    "connect4-5x4",
    "connect4-7x6",
    "connect4-2x11",
    "othello",
    "othello-5x3+tournament",
    "othello-3x6+parallel",
    "othello-2x7",
    "othello-6x4+misere+tournament+parallel",
    "othello-8x8",
    "othello-16x4",
    "hex-1x1",
    "hex-4x3",
    "hex-2x11",
    "hex-8x8",
    "kalah-1x1",
    "kalah",
    "kalah-2x30+empty-capture",
    "kalah-7x18",
    "dots-1x1",
    "dots-3x2",
    "dots-5x5",
    "dots-12x1",
    "breakthrough-2x2",
    "breakthrough-4x4",
    "breakthrough-8x8",
    "breakthrough-5x12",
    "hexapawn",
    "hexapawn-26x2",
    "hexapawn-6x7",
    "nim-1",
    "nim-7-3-5-3+misere",
    "nim-100-12",
    "tapatan",
    "achi",
    "teeko",
    "teeko+advanced",
    "tictactoe+vanishing",
    "mnk-8x8-4+misere+vanishing",
    R"({"name": "maker", "width": 4, "height": 3, "first_lines": [["a1", "b1"], ["a3", "b3"]], "full": "second"})",
    R"({"name": "stack", "width": 4, "height": 4, "k": 3, "falls": true, "blocked": ["b3"], "start": "0000000000001001"})",
    R"({"name": "race", "width": 8, "height": 8, "pieces": 2, "then": "jump", "k": 8, "second_lines": [["h8"]]})",
    R"({"name": "fade", "width": 3, "height": 3, "pieces": 2, "then": "vanish", "first_lines": [["a1", "c3"]], "start": "200040001"})",
};

void for_each_state_of_any_game(const std::function<void(const Game&, const State&)>& check) {
  for (const std::string& name : games_under_test) {
    const SharedGame game = game_of_text(name);
    std::mt19937_64 random(1);
    for (int round = 0; round < 20; ++round) {
      for (const State& state : random_game(*game, random)) {
        INFO(name << " " << state_text(*game, state));
        check(*game, state);
      }
    }
  }
}

void for_each_state(const std::function<void(const Rules&, const State&)>& check) {
  for_each_state_of_any_game([&](const Game& game, const State& state) {
    if (game.cell_rules() != nullptr) check(*game.cell_rules(), state);
  });
}

// The class after each move, with whether the turn passes.
std::multiset<std::pair<Position, bool>> classes_after(const Game& game, const State& state) {
  std::multiset<std::pair<Position, bool>> classes;
  for (const Move move : game.moves(state)) {
    const State next = game.play(state, move);
    classes.emplace(game.class_of(next), next.to_move != state.to_move);
  }
  return classes;
}

// What the builder's kernels do, one position at a time.
Bits flips_by_masks(const Rules& rules, Position position, int cell) {
  std::vector<Capture> captures;
  rules.list_captures(position.occupied(), cell, captures);
  Bits flips = 0;
  for (const Capture& capture : captures) {
    if ((position.mover & (capture.flipped | capture.anchor)) == capture.anchor) {
      flips |= capture.flipped;
    }
  }
  return flips;
}

TEST_CASE("a game's own name makes the same game") {
  for (const std::string& name : games_under_test) {
    CHECK(game_of_text(game_of_text(name)->identity())->name() == game_of_text(name)->name());
  }
}

TEST_CASE("every game has a title and a description of its own") {
  std::set<std::string> titles;
  std::set<std::string> descriptions;
  for (const std::string& name : games_under_test) {
    INFO(name);
    const SharedGame game = game_of_text(name);
    CHECK(game->title() != game->name());
    CHECK(game->description().ends_with('.'));
    CHECK(titles.insert(game->title()).second);
    CHECK(descriptions.insert(game->description()).second);
  }
}

TEST_CASE("a look tells the sides apart, and gives every cell its name and a place of its own") {
  for (const std::string& name : games_under_test) {
    INFO(name);
    const SharedGame game = game_of_text(name);
    const Look& look = game->look();
    CHECK(look.sides[0].name != look.sides[1].name);
    CHECK((look.sides[0].mark != look.sides[1].mark || look.cells[0].shape != Shape::cell));
    CHECK(look.sides[0].piece != look.sides[1].piece);
    REQUIRE(std::ssize(look.cells) == std::ptrdiff_t{game->width()} * game->height());
    std::set<std::pair<double, double>> places;
    std::set<std::string> names;
    for (int index = 0; const CellLook& cell : look.cells) {
      CHECK((cell.x >= 0 && cell.x + 1 <= look.size.x && cell.y >= 0 && cell.y + 1 <= look.size.y));
      CHECK((places.emplace(cell.x, cell.y).second && names.insert(cell.name).second));
      if (game->cell_rules() == nullptr) continue;
      CHECK(cell.name == game->move_name(index));
      CHECK(cell.is_blocked == has(game->cell_rules()->geometry().blocked(), index++));
    }
  }
}

TEST_CASE(
    "each move has an action, a name and a place of its own, and scores and stages keep their "
    "bounds") {
  for_each_state_of_any_game([](const Game& game, const State& state) {
    std::set<std::string> names;
    std::set<std::array<double, 4>> places;
    bool all_fit = true;
    for (const Move move : game.moves(state)) {
      const MoveLook look = move == pass_move ? MoveLook() : game.look_of(state, move);
      const Spot from = look.from.value_or(look.at);
      all_fit = all_fit && game.action_of(move) < game.actions() &&
                game.move_of(state, game.action_of(move)) == move &&
                names.insert(game.move_name(move)).second &&
                places.insert({look.at.x, look.at.y, from.x, from.y}).second;
    }
    REQUIRE(all_fit);
    REQUIRE((game.status(state) == Status::over) == names.empty());
    REQUIRE((!names.empty() || std::abs(game.final_score(state)) <= game.max_score()));
    REQUIRE((game.stage(state) >= game.stage(game.start_state()) &&
             game.stage(state) <= game.last_stage()));
  });
}

TEST_CASE("a state is played as its class is") {
  for_each_state_of_any_game([](const Game& game, const State& state) {
    const GraphRules* rules = game.graph_rules();
    if (rules == nullptr) return;
    const State twin = rules->possible_state_of(game.class_of(state));
    REQUIRE(game.class_of(twin) == game.class_of(state));
    std::vector<GraphRules::Child> listed;
    rules->list_children(game.class_of(state), listed);
    std::multiset<std::pair<Position, bool>> classes;
    for (const auto& [position, passes_turn] : listed) classes.emplace(position, passes_turn);
    REQUIRE(classes == classes_after(game, state));
    REQUIRE((!listed.empty() || game.final_score(twin) == game.final_score(state)));
    if (listed.empty()) return;
    const Move move = game.moves(state)[0];
    REQUIRE(game.same_move(twin, game.same_move(state, move, twin), state) == move);
    REQUIRE(rules->checked_state(game.contents_of(state), state.to_move) == state);
  });
}

TEST_CASE("a column that one picks names one move, and a game says why it has no placement") {
  for_each_state([](const Rules& rules, const State& state) {
    const Bits placements = rules.placements(state.position);
    if (placements == 0) REQUIRE(rules.why_no_placement(state).ends_with('.'));
    std::set<double> columns;
    for (const int cell : Cells(rules.look().picks_column ? placements : 0))
      REQUIRE(columns.insert(rules.look().cells[cell].x).second);
  });
}

TEST_CASE("each move fills one empty cell, and a pass is followed by a move") {
  for_each_state([](const Rules& rules, const State& state) {
    const Position before = state.position;
    REQUIRE((before.occupied() & ~rules.geometry().all()) == 0);
    REQUIRE((before.occupied() & rules.placements(before)) == 0);
    for (const int cell : Cells(rules.placements(before))) {
      const Position after = rules.place(before, cell);
      REQUIRE((after.mover ^ after.opponent) == (before.occupied() | bit(cell)));
      REQUIRE((after.mover & after.opponent) == 0);
      REQUIRE(has(after.opponent, cell));
    }
    if (rules.status(before) == Status::pass) {
      REQUIRE(rules.status(before.passed()) == Status::playing);
    }
    if (rules.status(before) == Status::over) {
      REQUIRE(std::abs(rules.final_score(before)) <= rules.max_score());
    }
  });
}

TEST_CASE("symmetries keep the rules") {
  for_each_state([](const Rules& rules, const State& state) {
    const Position position = state.position;
    for (const Symmetry& symmetry : rules.geometry().symmetries()) {
      const Position image = symmetry.apply(position);
      REQUIRE(rules.placements(image) == symmetry.apply(rules.placements(position)));
      REQUIRE(rules.class_of(image) == rules.class_of(position));
      REQUIRE(rules.final_score(image) == rules.final_score(position));
      REQUIRE(rules.estimate(image, {7, -2, 1}) == rules.estimate(position, {7, -2, 1}));
      REQUIRE_FALSE(rules.why_impossible({image, state.to_move}));
      const bool moves_turn_too = std::ranges::all_of(rules.moves(position), [&](Move move) {
        return rules.play(image, symmetry.image(move)) ==
                   symmetry.apply(rules.play(position, move)) &&
               symmetry.preimage(symmetry.image(move)) == move;
      });
      REQUIRE(moves_turn_too);
    }
  });
}

TEST_CASE("keys round-trip") {
  for_each_state([](const Rules& rules, const State& state) {
    const Canonical canonical = rules.geometry().canonical(state.position);
    REQUIRE(canonical.symmetry->apply(state.position) == canonical.position);
    REQUIRE(position_of_key(rules.geometry(), class_key(rules.geometry(), canonical.position)) ==
            canonical.position);
    REQUIRE(position_in_slice(state.position.occupied(), key_in_slice(state.position)) ==
            state.position);
  });
}

TEST_CASE("the rules of a slice agree with the plain rules") {
  for_each_state([](const Rules& rules, const State& state) {
    const Position position = state.position;
    SliceRules slice;
    rules.describe_slice(position.occupied(), slice);
    const bool has_lost = std::ranges::any_of(
        slice.ending_lines, [&](Bits line) { return (position.mover & line) == 0; });
    Bits placements = 0;
    for (const int cell : Cells(has_lost ? 0 : slice.candidates)) {
      const Bits flips = flips_by_masks(rules, position, cell);
      if (flips == 0 && slice.must_capture) continue;
      placements |= bit(cell);
      REQUIRE(rules.place(position, cell).mover == (position.opponent ^ flips));
    }
    REQUIRE(placements == rules.placements(position));
    if (rules.status(position) != Status::over) return;
    REQUIRE(rules.final_score(position) ==
            (has_lost ? slice.line_score : slice.score_by_pieces.at(count(position.mover))));
  });
}

TEST_CASE("every notation that we write reads back") {
  for_each_state_of_any_game([](const Game& game, const State& state) {
    const std::string side = std::to_string(number(state.to_move));
    REQUIRE(read_state(game, state_text(game, state)) == state);
    for (const Move move : game.moves(state)) {
      REQUIRE(parse_move(game, state, game.move_name(move)) == move);
    }
    if (const Rules* rules = game.cell_rules()) {
      REQUIRE(read_state(game, board_letters(*rules, state), side) == state);
      REQUIRE(read_state(game, board_text(game, state) + turn_line(game, state)) == state);
    } else if (game.look().cells[0].shape == Shape::cell) {
      REQUIRE(read_state(game, board_text(game, state), side) == state);
    }
  });
}

}  // namespace
}  // namespace plybase
