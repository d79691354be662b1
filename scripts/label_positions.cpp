// label_positions GAME COUNT SEED: training rows for scripts/fit_network.py, on standard output.
//
// A row is six 64-bit numbers: the network's four inputs, the number of empty cells, and the label.
// Late positions are solved. Earlier ones get the value of a search over the network fitted so far,
// so each round of labelling and fitting carries exact knowledge further from the end.
#include <cstdio>
#include <random>

#include "games/catalog.h"
#include "search/exact/exact_solver.h"
#include "search/exact/othello_estimate.h"

namespace plybase {
namespace {

constexpr int least_empties = 8;
constexpr int most_empties_solved = 12;
constexpr int most_empties = 27;
constexpr int depth = 3;

void label(const Rules& rules, long rows, std::uint64_t seed) {
  const OthelloBoard board(rules.geometry());
  const OthelloEstimator<true> estimator(board, Nnue::fitted_to(rules.name()));
  const auto solver = make_exact_solver(rules, {1, 1 << 24});
  std::mt19937_64 random(seed);
  const auto estimate = [&](Position position, int plies) {
    return estimator.estimate(position.mover, position.opponent, rules.placements(position), plies);
  };
  while (rows > 0) {
    // A search meets both sound moves and wild ones.
    const std::uint64_t wild_share = estimator.exists() ? 10 + random() % 60 : 100;
    Position position = rules.start();
    for (MoveList moves = rules.moves(position); !moves.empty(); moves = rules.moves(position)) {
      const int empties = rules.geometry().empties(position);
      if (empties < least_empties) break;
      if (moves[0] != pass_move &&
          empties <= (estimator.exists() ? most_empties : most_empties_solved)) {
        const std::int64_t value =
            empties <= most_empties_solved
                ? solver->solve(position, Detail::score, {}).score * Nnue::unit
                : estimate(position, depth);
        const Nnue::Inputs inputs =
            othello_inputs(board, position.mover, position.opponent, rules.placements(position));
        const std::array<std::int64_t, 2> rest = {empties, value};
        std::fwrite(inputs.data(), sizeof inputs, 1, stdout);
        std::fwrite(rest.data(), sizeof rest, 1, stdout);
        --rows;
      }
      Move move = moves[static_cast<int>(random() % moves.size())];
      if (random() % 100 >= wild_share && empties <= most_empties + 8) {
        move = *std::ranges::min_element(
            moves, {}, [&](Move one) { return estimate(rules.play(position, one), 0); });
      }
      position = rules.play(position, move);
    }
  }
}

}  // namespace
}  // namespace plybase

int main(int argc, char** argv) {
  if (argc != 4 || !plybase::has_fast_target()) {
    std::fputs("usage: label_positions GAME COUNT SEED, on a processor with AVX2\n", stderr);
    return 2;
  }
  plybase::label(*plybase::make_game(argv[1]), std::stol(argv[2]), std::stoul(argv[3]));
}
