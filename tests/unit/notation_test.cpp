// Seeded properties of the forms that people write. tests/programs/test_input.py has the examples.
#include "base/units.h"
#include "catch.h"
#include "games/position_graph.h"
#include "notation/names.h"
#include "notation/transcript.h"
#include "support.h"

namespace plybase {
namespace {

struct Arrangement {
  // Empty, first player, second player.
  std::vector<std::string> marks;
  std::string between_cells;
  std::string between_rows;
  std::string open;
  std::string close;
};

std::string written(const Rules& rules, const State& state, const Arrangement& style) {
  const Geometry& board = rules.geometry();
  const std::string digits = rules.board_of(state);
  std::string text = style.open;
  for (int cell = 0; cell < board.cells(); ++cell) {
    if (cell > 0) text += board.column(cell) == 0 ? style.between_rows : style.between_cells;
    text += style.marks[digits[cell] - '0'];
  }
  return text + style.close + " " + style.marks[number(state.to_move)];
}

TEST_CASE("every alphabet round-trips in every arrangement") {
  const std::vector<Arrangement> arrangements = {
      {{}, "", "", "", ""},      {{}, "", "/", "", ""},    {{}, "", " ", "", ""},
      {{}, " ", "\n", "", "\n"}, {{}, ",", ",", "[", "]"}, {{}, ", ", "],\n [", "[[", "]]"},
      {{}, " ", " ", "", ""},    {{}, "", "\r\n", "", ""}, {{}, "\t", ";", "", ""}};
  std::mt19937_64 random(2);
  for (const char* name : {"tictactoe", "connect4-5x4", "othello", "othello-6x4", "othello-8x8"}) {
    const SharedRules game = make_game(name);
    std::vector<std::vector<std::string>> alphabets = {{"0", "1", "2"},  {"０", "１", "２"},
                                                       {"-", "X", "O"},  {".", "b", "w"},
                                                       {"＋", "●", "○"}, {"0", "1", "-1"}};
    if (game->look().style != Style::discs) {
      alphabets.insert(alphabets.end(), {{"・", "○", "×"}, {"_", "o", "x"}});
    }
    for (const State& state : random_game(*game, random)) {
      for (Arrangement style : arrangements) {
        for (const auto& alphabet : alphabets) {
          if (alphabet[2] == "-1" && style.between_cells.empty()) continue;
          style.marks = alphabet;
          const std::string text = written(*game, state, style);
          INFO(name << ": " << text);
          REQUIRE(read_state(*game, text) == state);
        }
      }
    }
  }
}

TEST_CASE("transcripts round-trip, with their passes or without") {
  std::mt19937_64 random(3);
  for (const char* name : {"tictactoe", "othello", "connect4-7x6", "othello-4x12"}) {
    const SharedRules game = make_game(name);
    for (int round = 0; round < 50; ++round) {
      const std::vector<State> states = random_game(*game, random);
      std::string compact;
      std::string numbered;
      for (std::size_t i = 1; i < states.size(); ++i) {
        const Bits placed = states[i].position.occupied() ^ states[i - 1].position.occupied();
        const std::string move = game->move_name(placed == 0 ? pass_move : *Cells(placed));
        if (placed != 0) compact += move;
        numbered += fmt::format("{}. {}, ", i, move);
      }
      INFO(numbered);
      const std::vector<Move> moves = parse_transcript(*game, states.front(), compact);
      REQUIRE(moves == parse_transcript(*game, states.front(), numbered));
      REQUIRE(replay(*game, states.front(), moves) == states.back());
    }
  }
}

TEST_CASE("in the line games, exactly the boards that can arise are accepted") {
  for (const char* name : {"tictactoe", "connect4-4x3", "connect4-2x5"}) {
    const SharedRules game = make_game(name);
    const Bits all = game->geometry().all();
    std::uint32_t accepted = 0;
    for (Bits mover = 0; mover <= all; ++mover) {
      for (Bits opponent = all ^ mover, done = 0; done == 0;
           opponent = (opponent - 1) & (all ^ mover)) {
        done = opponent == 0 ? 1 : 0;
        if (std::abs(count(mover) - count(opponent)) > 1) continue;
        accepted += game->why_impossible(game->in_turn({mover, opponent})) ? 0 : 1;
      }
    }
    CHECK(accepted == PositionGraph(*game).size());
  }
}

TEST_CASE("names have one spelling in output") {
  CHECK(make_game("MNK-3×3-3")->name() == "tictactoe");
  CHECK(make_game("othello")->name() == "othello-4x4");
  CHECK(make_game("othello+misere+tournament")->name() == "othello-4x4+tournament+misere");
  CHECK(make_game("Connect4-4x4+misere")->name() == "connect4-4x4+misere");
  for (const char* name :
       {"", "othello-4", "othello-1x4", "mnk-3x3", "mnk-3x3-9", "mnk-0x3-1", "connect4-9x8",
        "connect4-4x4+tournament", "othello+", "othello-99999x99999", "mnk-64x1-3"}) {
    CHECK(refusal([&] { make_game(name); }) != "accepted");
  }
}

TEST_CASE("sizes") {
  CHECK(parse_byte_size("500M") == 500U << 20);
  CHECK(parse_byte_size("1.5 GB") == 1'500'000'000);
  CHECK(parse_byte_size("2gib") == 2ULL << 30);
  for (const char* text : {"", "G", "-1G", "12Q", "0", "1e99"}) CHECK_FALSE(parse_byte_size(text));
}

}  // namespace
}  // namespace plybase
