// The m,n,k prover against a search that has none of its cuts.
//
// Lay the cells out in one row and let pieces fall: every empty cell is still playable, so it is
// the same game. But line_prover.cpp then tries every move, with no zones, threat sequences,
// pairings, potentials or dominated cells.
#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "catch.h"
#include "games/line_game.h"
#include "search/exact/exact_solver.h"

namespace plybase {
namespace {

std::unique_ptr<Rules> in_one_row(const LineGameSpec& spec) {
  return make_line_game({.name = spec.name,
                         .width = spec.width * spec.height,
                         .height = 1,
                         .further_lines = lines_of(spec),
                         .blocked = spec.blocked,
                         .falls = true,
                         .is_misere = spec.is_misere});
}

// A game in which nobody comes within one move of a line, so that no position is settled at once.
std::vector<Position> quiet_game(const Rules& rules, std::mt19937_64& random) {
  std::vector<Position> positions = {rules.start()};
  while (true) {
    const Position last = positions.back();
    Bits quiet = rules.placements(last);
    for (const Bits line : rules.lines()) {
      if ((line & last.opponent) == 0 && count(line & ~last.mover) <= 2) quiet &= ~line;
    }
    if (count(quiet) < 2) return positions;
    for (auto skipped = random() % count(quiet); skipped > 0; --skipped) quiet &= quiet - 1;
    positions.push_back(rules.place(last, std::countr_zero(quiet)));
  }
}

class OneRowComparison {
 public:
  explicit OneRowComparison(const LineGameSpec& spec)
      : rules_(make_line_game(spec)),
        row_(in_one_row(spec)),
        reference_(make_line_prover(*row_)),
        prover_(prover_maker_for(*rules_)(*rules_, true)),
        solver_(make_proving_solver(*rules_, prover_maker_for(*rules_)(*rules_, false), 1, 0)) {
    reference_->clear_table(1 << 20);
    prover_->clear_table(1 << 18);
  }

  // From the end of each game backwards, until the reference has left a few positions unsolved.
  void check_games(int games, std::mt19937_64& random) {
    for (int game = 0; game < games; ++game) {
      std::vector<Position> positions = quiet_game(*rules_, random);
      for (int unsolved = 0; unsolved < most_unsolved && !positions.empty(); positions.pop_back())
        unsolved += check(positions.back()) ? 0 : 1;
    }
  }

  int most_empties_solved() const { return most_empties_solved_; }

 private:
  static constexpr int most_unsolved = 2;
  static constexpr std::uint64_t most_nodes = 20'000;

  struct OutOfNodes : std::exception {};

  // The least and the most that the outcome can be. Ever longer wins and losses are ruled out, so
  // even a board too large to solve shows that neither side has a short win.
  std::pair<int, int> true_bounds(Position position) {
    const int empties = rules_->geometry().empties(position);
    int upper = outcome_of(1, empties - 1);
    int lower = -upper;
    Worker worker{recent_, nullptr, [&] {
                    if (worker.nodes >= most_nodes) throw OutOfNodes();
                  }};
    try {
      while (lower < upper) {
        const int threshold = upper >= -lower ? upper : lower + 1;
        const int found = reference_->null_window_search(position, threshold, worker);
        (found >= threshold ? lower : upper) = found;
      }
    } catch (const OutOfNodes&) {
      // The bounds so far hold.
    }
    return {lower, upper};
  }

  // Returns whether the reference solved it.
  bool check(Position position) {
    INFO(rules_->name() << ": mover " << position.mover << ", opponent " << position.opponent);
    const auto [lower, upper] = true_bounds(position);
    Worker worker{recent_, nullptr, [] {}};
    // The two sharpest questions. Each answer is a bound, which must not pass the true ones.
    const int at_least = prover_->null_window_search(position, lower, worker);
    const int at_most = prover_->null_window_search(position, upper + 1, worker);
    REQUIRE(std::clamp(at_least, lower, upper) == at_least);
    REQUIRE(std::clamp(at_most, lower, upper) == at_most);
    if (lower < upper) return false;
    const int empties = rules_->geometry().empties(position);
    const Values expected{sign(lower), empties - std::abs(lower) % outcome_unit};
    REQUIRE(solver_->solve(position, Detail::minimax) == expected);
    most_empties_solved_ = std::max(most_empties_solved_, empties);
    return true;
  }

  std::unique_ptr<Rules> rules_;
  std::unique_ptr<Rules> row_;
  std::unique_ptr<Prover> reference_;
  // With the fast target, and without it.
  std::unique_ptr<Prover> prover_;
  std::unique_ptr<ExactSolver> solver_;
  RecentTable recent_;
  int most_empties_solved_ = 0;
};

TEST_CASE("m,n,k boards have the values of the same game in one row") {
  std::mt19937_64 random(1);
  // A row has at most 63 cells.
  for (const auto& [width, height, length] :
       {std::array{5, 4, 4}, {5, 5, 4}, {6, 5, 4}, {7, 4, 4}, {6, 6, 4}, {6, 6, 5}, {9, 7, 4}}) {
    for (const std::string option : {"", "+wrap", "+misere"}) {
      if (option == "+misere" && width * height > 25) continue;
      OneRowComparison comparison(
          {.name = fmt::format("mnk-{}x{}-{}{}", width, height, length, option),
           .width = width,
           .height = height,
           .run_length = length,
           .wraps = option == "+wrap",
           .is_misere = option == "+misere"});
      comparison.check_games(2, random);
      CHECK(comparison.most_empties_solved() >= 12);
    }
  }
}

// Lines that cross at random make the counter-threats that straight ones seldom do.
void check_random_lines(int seed) {
  std::mt19937_64 random(seed);
  const auto below = [&](int bound) { return static_cast<int>(random() % bound); };
  LineGameSpec spec{.name = fmt::format("seed {}", seed),
                    .width = 10 + below(12),
                    .height = 1,
                    .is_misere = seed % 10 == 0};
  spec.further_lines.resize(spec.width / 2 + below(2 * spec.width));
  for (Bits& line : spec.further_lines) {
    for (const int size = 3 + below(3); count(line) < size;) line |= bit(below(spec.width));
  }
  OneRowComparison(spec).check_games(4, random);
}

TEST_CASE("random lines have the values of the same game in one row") {
  for (int seed = 0; seed < 40; ++seed) check_random_lines(seed);
  // Few games depend on these, in turn: the defender's pieces in a key, that Maker-Breaker's table
  // sees all needs, the defender's needs in the attacker's domination, the second zone, and twin
  // cells in a carrier.
  for (const int seed : {77, 117, 456, 1393, 1954}) check_random_lines(seed);
}

}  // namespace
}  // namespace plybase
