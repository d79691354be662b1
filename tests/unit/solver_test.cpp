// The exact solvers against the built tables, the generic search and published values.
#include "catch.h"
#include "games/line_game.h"
#include "notation/names.h"
#include "notation/transcript.h"
#include "search/exact/exact_solver.h"
#include "search/exact/nnue.h"
#include "search/exact/othello_board.h"
#include "search/exact/othello_lines.h"
#include "search/exact/othello_patterns.h"
#include "search/exact/rank_sort.h"
#include "search/exact/shared_children.h"
#include "search/exact/solve_many.h"
#include "search/tuned_search.h"
#include "support.h"

namespace plybase {
namespace {

// With and without the fast target, on one thread and on three, and in the least memory.
std::vector<std::unique_ptr<ExactSolver>> solvers_of(const Rules& rules) {
  const ProverMaker make = prover_maker_for(rules);
  std::vector<std::unique_ptr<ExactSolver>> solvers;
  solvers.push_back(make_proving_solver(rules, make(rules, true), 3, 40 << 20));
  solvers.push_back(make_proving_solver(rules, make(rules, false), 1, 0));
  return solvers;
}

// Games that seldom miss a win or a block last long enough to be hard.
std::vector<State> careful_game(const Rules& rules, std::mt19937_64& random) {
  TunedSearch search(rules, {});
  std::vector<State> states = {rules.start_state()};
  while (rules.status(states.back().position) != Status::over) {
    std::vector<SearchedMove> moves = search.search(states.back().position, 2).moves;
    std::shuffle(moves.begin(), moves.end(), random);
    const auto quiet = std::ranges::find(
        moves, false, [](const SearchedMove& move) { return is_decisive(move.value); });
    states.push_back(
        rules.play(states.back(), (quiet == moves.end() ? moves.front() : *quiet).move));
  }
  return states;
}

void check_games(const Rules& rules, int games, int most_empties,
                 const std::function<Values(Position)>& truth) {
  const auto solvers = solvers_of(rules);
  std::mt19937_64 random(9);
  for (int game = 0; game < games; ++game) {
    for (const State& state :
         game % 2 == 0 ? careful_game(rules, random) : random_game(rules, random)) {
      if (rules.geometry().empties(state.position) > most_empties) continue;
      INFO(rules.name() << " " << state_text(rules, state));
      const Values expected = truth(state.position).cut_to(Detail::minimax);
      for (const auto& solver : solvers) {
        REQUIRE(solver->solve(state.position, Detail::score).score == expected.score);
        REQUIRE(solver->solve(state.position, Detail::minimax).cut_to(Detail::minimax) == expected);
        REQUIRE(solver->is_worth(state.position, expected));
      }
    }
  }
}

TEST_CASE("the solvers equal the built tables, with each rules option") {
  const TemporaryFolder folder;
  for (const char* name :
       {"connect4-5x4", "connect4-4x5", "connect4-6x3", "connect4-2x9", "connect3-5x4",
        "connect5-6x3", "connect4-5x4+wrap", "connect4-5x4+misere", "mnk-4x4-3", "mnk-4x4-4+wrap",
        "mnk-4x4-3+misere", "othello-5x4", "othello-6x3+tournament", "othello-3x6+misere",
        "othello-4x4+parallel", "othello-4x4+tournament+parallel+misere", "othello-9x2"}) {
    const SharedRules game = make_game(name);
    Database database = build_database(folder / "table.sqlite", name, Layout::packed);
    const auto store = open_store(database.connection(), database.require(*game));
    check_games(*game, 60, max_cells, [&](Position position) {
      return store->find(game->class_of(position), Detail::minimax).value();
    });
  }
}

TEST_CASE("the solvers equal the generic search on boards of every shape") {
  for (const char* name :
       {"connect4-7x6", "connect4-8x8", "connect4-9x7", "connect4-16x4", "connect4-26x1",
        "connect4-2x26", "connect4-4x13", "othello-6x6", "othello-8x8+tournament",
        "othello-8x8+misere", "othello-7x9", "othello-16x4", "othello-21x3", "othello-3x21"}) {
    const SharedRules game = make_game(name);
    TunedSearch generic(*game, {});
    check_games(*game, 12, game->geometry().width() > 8 || game->max_score() > 1 ? 11 : 16,
                [&](Position position) { return generic.solve(position); });
  }
}

// Too large for the naive reference, and large enough for every cut to have its turn.
TEST_CASE("the solvers equal the generic search on random rules") {
  std::mt19937_64 random(4);
  for (int round = 0; round < 60; ++round) {
    const auto below = [&](int bound) { return static_cast<int>(random() % bound); };
    LineGameSpec spec{
        .name = fmt::format("round-{}", round), .width = 3 + below(6), .height = 3 + below(6)};
    const int cells = spec.width * spec.height;
    spec.run_length = below(3) == 0 ? 0 : 3 + below(3);
    spec.further_lines.resize(below(3) * cells / 2);
    for (Bits& line : spec.further_lines) {
      for (int size = 3 + below(3); count(line) < size;) line |= bit(below(cells));
    }
    for (int blocked = below(4); blocked > 0; --blocked) spec.blocked |= bit(below(cells));
    spec.falls = below(3) == 0;
    spec.wraps = below(4) == 0;
    spec.is_misere = below(3) == 0;
    const SharedRules game = make_line_game(spec);
    TunedSearch generic(*game, {});
    check_games(*game, 4, spec.falls ? 14 : 11,
                [&](Position position) { return generic.solve(position); });
  }
}

Position after(const Rules& rules, std::string_view moves) {
  return replay(rules, rules.start_state(), parse_transcript(rules, rules.start_state(), moves))
      .position;
}

// The values of the two openings are from independent solvers. John Tromp's Connect Four page has
// the results of 5x4 and 6x4, which both last until the board is full.
TEST_CASE("threads that share a growing table find the known answers") {
  const SharedRules connect4 = make_game("connect4");
  const SharedRules othello = make_game("othello-6x6");
  CHECK(make_exact_solver(*connect4, {3})->solve(after(*connect4, "43443545"), Detail::minimax) ==
        Values{0, 34});
  CHECK(make_exact_solver(*othello, {3})
            ->solve(after(*othello, "b3b4c5d6a5c2d2d1e1b2d5e4"), Detail::score)
            .score == -12);

  const SharedRules small = make_game("connect4-5x4");
  std::vector<Values> found(4);
  solve_many(
      *small, 4, [&](std::size_t /*index*/) { return small->start(); }, {3, 8 << 20},
      [&](std::size_t index, const Values& values) { found.at(index) = values; }, [] {});
  CHECK(found == std::vector(4, Values{0, 20}));
}

TEST_CASE("a thread leaves a subtree that another has finished, and no other") {
  BusyMarks marks;
  RecentTable recent;
  Worker worker{recent, &marks};
  constexpr std::uint64_t outer = 1ULL << 60;
  constexpr std::uint64_t inner = 2ULL << 60;
  const auto attempts_after = [&](const std::function<void()>& other_thread) {
    int attempts = 0;
    CHECK(search_marked(worker, outer, [&] {
      if (++attempts == 1) other_thread();
      return search_marked(worker, inner, [] { return true; });
    }));
    CHECK_FALSE((marks.has(outer) || marks.has(inner)));
    return attempts;
  };
  CHECK(attempts_after([&] { BusyMarks::Mark(&marks, outer).finish(); }) == 2);
  CHECK(attempts_after([&] { const BusyMarks::Mark given_up(&marks, outer); }) == 1);
  CHECK(attempts_after([&] {
          const std::uint64_t of_same_slot = outer + 256;
          BusyMarks::Mark(&marks, of_same_slot).finish();
          CHECK(marks.has(outer));
        }) == 1);
}

template <bool HasUsualLines>
void check_lines(const Rules& rules) {
  const Geometry& board = rules.geometry();
  const auto lines = std::make_unique<OthelloLines<HasUsualLines, HasUsualLines>>(board);
  const auto flips = [&](Bits mover, Bits opponent, int cell) {
    return has(rules.placements({mover, opponent}), cell)
               ? opponent ^ rules.place({mover, opponent}, cell).mover
               : 0;
  };
  std::mt19937_64 random(2);
  for (int round = 0; round < 40 * board.cells(); ++round) {
    const int cell = round % board.cells();
    const Bits rest = board.all() ^ bit(cell);
    const Bits own = rest & random() & (round % 3 == 0 ? random() : rest);
    const Bits other = (rest ^ own) & (random() | random() << 1);
    if (lines->has_quick_flips())
      REQUIRE(lines->flips(own, other, cell) == flips(own, other, cell));
    if (lines->has_last_flips()) {
      REQUIRE(lines->last_flips(own, cell) ==
              std::pair(count(flips(own, rest ^ own, cell)), count(flips(rest ^ own, own, cell))));
    }
  }
}

TEST_CASE("Othello's tables flip what the rules do, on every board that they suit") {
  for (int width = 2; width <= 8; ++width) {
    for (int height = 2; height <= 8; ++height) {
      const SharedRules game = make_game(fmt::format("othello-{}x{}", width, height));
      INFO(game->name());
      check_lines<false>(*game);
      if (has_usual_lines(game->geometry())) check_lines<true>(*game);
    }
  }
}

TEST_CASE(
    "a stable disc keeps its colour to the end of the game, and on a full board all are stable") {
  const SharedRules game = make_game(GENERATE("othello-4x4", "othello-6x6", "othello-8x8",
                                              "othello-7x9", "othello-16x4", "othello-3x21"));
  const OthelloBoard board(game->geometry());
  std::mt19937_64 random(4);
  for (int round = 0; round < 300; ++round) {
    Bits own = 0;
    Bits other = 0;
    for (const State& state : random_game(*game, random)) {
      const auto [mover, opponent] = state.position;
      REQUIRE(((own & ~mover) | (other & ~opponent)) == 0);
      const Bits empty = board.cells() ^ (mover | opponent);
      own = std::exchange(other, board.stable(mover, empty, 0) | own) |
            board.stable(opponent, empty, 0);
      if (empty == 0) REQUIRE((own | other) == board.cells());
    }
  }
}

TEST_CASE("children are sorted by cost as the standard library sorts them") {
  struct Child {
    int cost;
  };
  std::mt19937_64 random(5);
  for (int size = 0; size <= max_cells; ++size) {
    std::vector<Child> children(size);
    std::vector<Child*> order;
    for (Child& child : children) {
      child.cost = (static_cast<int>(random() % 21) - 10) * (1 << 20);
      order.push_back(&child);
    }
    std::vector<Child*> expected = order;
    std::ranges::stable_sort(expected, {}, &Child::cost);
    rank_sort(std::span(order));
    REQUIRE(order == expected);
  }
}

TEST_CASE("the recent table never takes one key for another") {
  RecentTable narrow;
  RecentTable wide;
  const std::uint64_t code = 0x123456789ABCULL;
  const auto key_of = NarrowTranspositionTable::key_of;
  narrow.store(key_of(code), 77);
  wide.store(WideKey{.low = code, .high = 1, .hash = 5}, 77);
  CHECK(narrow.find(key_of(code)) == 77);
  CHECK(wide.find(WideKey{.low = code, .high = 1, .hash = 5}) == 77);
  CHECK(wide.find(WideKey{.low = code, .high = 2, .hash = 5}) == 0);
  CHECK(wide.find(WideKey{.low = code + 1, .high = 1, .hash = 5}) == 0);
  int hits = 0;
  for (std::uint64_t step = 1; step < 1'000'000; ++step)
    hits += narrow.find(key_of(code + step)) != 0 ? 1 : 0;
  CHECK(hits == 0);
}

// Weights of another size are passed over, which only the clock would show.
TEST_CASE("the shipped weights fit Othello's network") {
  for (const char* name : {"othello-6x6", "othello-8x8"}) {
    const SharedRules game = make_game(name);
    CHECK(Nnue(othello_patterns(game->geometry()), fitted_weights(game->geometry())).exists());
  }
}

// Tic-tac-toe, but of a family that has no solver yet.
struct NewFamily final : Rules {
  NewFamily() : Rules({"new", static_cast<Family>(99)}, known().geometry()) {}
  static const Rules& known() {
    static const SharedRules game = make_game("tictactoe");
    return *game;
  }

  Position start() const override { return {}; }
  Bits placements(Position position) const override { return known().placements(position); }
  Position place(Position position, int cell) const override {
    return known().place(position, cell);
  }
  int final_score(Position position) const override { return known().final_score(position); }
  int estimate(Position /*position*/, const Weights& /*weights*/) const override { return 0; }
  std::optional<std::string> why_impossible(const State& /*state*/) const override { return {}; }
  void describe_slice(Bits /*occupied*/, SliceRules& /*out*/) const override {}
  void list_captures(Bits /*occupied*/, int /*cell*/,
                     std::vector<Capture>& /*out*/) const override {}
};

TEST_CASE("a new family does not get another's solver") {
  CHECK_THROWS_AS(make_exact_solver(NewFamily()), InternalError);
}

TEST_CASE("a stopped solver goes on to the right answer") {
  const SharedRules game = make_game("connect4-6x4");
  const auto solver = make_exact_solver(*game, {2});
  {
    const RequestClock::Watch watch([] { throw Stopped(); });
    CHECK_THROWS_AS(solver->solve(game->start(), Detail::minimax), Stopped);
  }
  CHECK(solver->solve(game->start(), Detail::minimax) == Values{-1, 24});
}

}  // namespace

}  // namespace plybase
