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
};

void for_each_state(const std::function<void(const Rules&, const State&)>& check) {
  for (const std::string& name : games_under_test) {
    const SharedRules game = placement_game(name);
    std::mt19937_64 random(1);
    for (int round = 0; round < 20; ++round) {
      for (const State& state : random_game(*game, random)) {
        INFO(name << " " << state_text(*game, state));
        check(*game, state);
      }
    }
  }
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
    const SharedRules game = placement_game(name);
    CHECK(game->title() != game->name());
    CHECK(game->description().ends_with('.'));
    CHECK(titles.insert(game->title()).second);
    CHECK(descriptions.insert(game->description()).second);
  }
}

TEST_CASE("a look tells the sides apart, and gives every cell its name and a place of its own") {
  for (const std::string& name : games_under_test) {
    INFO(name);
    const SharedRules game = placement_game(name);
    const Look& look = game->look();
    CHECK(look.sides[0].name != look.sides[1].name);
    CHECK(look.sides[0].mark != look.sides[1].mark);
    CHECK(look.sides[0].piece != look.sides[1].piece);
    REQUIRE(std::ssize(look.cells) == game->geometry().cells());
    std::set<std::pair<double, double>> places;
    for (int index = 0; const CellLook& cell : look.cells) {
      CHECK(cell.name == game->move_name(index));
      CHECK(cell.is_blocked == has(game->geometry().blocked(), index++));
      CHECK((cell.x >= 0 && cell.x + 1 <= static_cast<double>(look.columns.size())));
      CHECK((cell.y >= 0 && cell.y + 1 <= static_cast<double>(look.rows.size())));
      CHECK(places.emplace(cell.x, cell.y).second);
    }
  }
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
  for_each_state([](const Rules& rules, const State& state) {
    const std::string side = std::to_string(number(state.to_move));
    REQUIRE(read_state(rules, state_text(rules, state)) == state);
    REQUIRE(read_state(rules, board_letters(rules, state), side) == state);
    REQUIRE(read_state(rules, board_text(rules, state) + turn_line(rules, state)) == state);
    for (const Move move : rules.moves(state.position)) {
      REQUIRE(parse_move(rules, state, rules.move_name(move)) == move);
    }
  });
}

}  // namespace
}  // namespace plybase
