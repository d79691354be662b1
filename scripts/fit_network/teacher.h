// Examples for the network, from positions such as a proof meets.
//
// Near the end of the game the prover labels them. Earlier ones get what the network itself finds
// by looking ahead, which carries exact knowledge further from the end with each round.
#pragma once

#include <chrono>

#include "learner.h"
#include "search/exact/othello_costs.h"
#include "search/exact/othello_patterns.h"
#include "search/exact/prover.h"

namespace plybase {

class Teacher {
 public:
  // It always teaches by what `weights` hold just then.
  Teacher(const Rules& rules, std::span<const std::byte> weights)
      : rules_(rules),
        board_(rules.geometry()),
        network_(othello_patterns(rules.geometry()), weights),
        prover_(make_othello_prover_with(rules, true, weights)) {}

  std::vector<Example> examples(std::size_t count) {
    std::vector<Position> positions;
    while (positions.size() < count) add_positions(positions);
    // The prover must not know a position from its relatives.
    std::ranges::shuffle(positions, random_);
    std::vector<Example> all;
    for (const Position position : positions) {
      if (all.size() % 4096 == 0) prover_->clear_table(least_table_bytes);
      all.push_back(labelled(position));
    }
    return all;
  }

 private:
  static constexpr int least_empties = 9;
  static constexpr int most_empties_solved = 10;
  // Half as many proofs are timed with each further empty cell.
  static constexpr int most_empties_timed = 15;
  static constexpr int depth = 3;

  int between(int least, int most) { return std::uniform_int_distribution(least, most)(random_); }
  int empties_of(Position position) const { return rules_.geometry().empties(position); }
  Bits moves_of(Position position) const {
    return board_.placements(position.mover, position.opponent);
  }
  int lead_of(Position position) const {
    return estimator_.glance(position.mover, position.opponent, moves_of(position)).lead;
  }

  // From one game, which first wanders and then follows a branch of a proof.
  void add_positions(std::vector<Position>& positions) {
    const int root =
        between(least_empties + 6, std::min(Nnue::most_empties - 1, rules_.geometry().cells() - 6));
    const int wild_percent = between(0, 9) * between(0, 9);
    Position position = rules_.start();
    int needed = 0;
    for (MoveList moves = rules_.moves(position);
         !moves.empty() && empties_of(position) > least_empties; moves = rules_.moves(position)) {
      const int empties = empties_of(position);
      if (empties >= root) needed = lead_of(position) + between(-8, 8) * Nnue::unit;
      const Move any = moves[between(0, moves.size() - 1)];
      Move move = any;
      if (empties > root && between(0, 99) >= wild_percent) {
        move = least_by(position, moves,
                        [&](Position next) { return lead_of(next) + between(0, 2 * Nnue::unit); });
      } else if (empties <= root && lead_of(position) + between(-4, 4) * Nnue::unit >= needed) {
        move = least_by(position, moves, [&](Position next) {
          return costs_.cost(costs_.at_a_glance(next.mover, next.opponent, moves_of(next),
                                                empties_of(next), needed));
        });
      }
      if (empties <= root + 1)
        positions.push_back(rules_.play(position, between(0, 1) == 0 ? move : any));
      position = rules_.play(position, move);
      needed = -needed;
    }
  }

  template <class Measure>
  Move least_by(Position position, const MoveList& moves, Measure measure) const {
    std::pair<int, Move> least{INT32_MAX, 0};
    for (const Move move : moves)
      least = std::min(least, {measure(rules_.play(position, move)), move});
    return least.second;
  }

  // On the score, from one side of `aim` or the other.
  int bound(Position position, int aim) {
    const int threshold = aim > 0 ? outcome_of(aim, 0) : outcome_of(aim - 1, 0) + 1;
    return prover_->null_window_search(position, threshold, worker_) / outcome_unit;
  }

  int solved(Position position) {
    int lower = -max_cells;
    int upper = max_cells;
    for (int aim = lead_of(position) / Nnue::unit; lower < upper;) {
      aim = std::clamp(aim, lower + 1, upper);
      const int found = bound(position, aim);
      (found >= aim ? lower : upper) = found;
      aim = found;
    }
    return lower;
  }

  std::optional<float> work_of(Position position, int aim, int needed) {
    const int empties = empties_of(position);
    if (empties <= most_empties_timed &&
        between(1, 1 << std::max(empties - most_empties_solved, 0)) == 1) {
      const auto start = std::chrono::steady_clock::now();
      if (bound(position, aim) >= aim) return std::nullopt;
      const std::chrono::duration<float, std::nano> time = std::chrono::steady_clock::now() - start;
      return std::log(time.count());
    }
    if (moves_of(position) == 0) return std::nullopt;
    const auto [margin, work] = costs_.after_rounds(position.mover, position.opponent,
                                                    moves_of(position), empties, needed, 1);
    if (margin < 0) return std::nullopt;
    return static_cast<float>(work) / Nnue::work_unit;
  }

  Example labelled(Position position) {
    const int empties = empties_of(position);
    const int seen = lead_of(position);
    // Most nodes of a proof have little to spare.
    const int aim =
        seen / Nnue::unit + std::min({between(-3, 40), between(-3, 40), between(-3, 40)});
    const int needed = Nnue::unit / 2 - aim * Nnue::unit;
    const std::optional<float> work = work_of(position, aim, needed);
    const int lead =
        empties <= most_empties_solved
            ? solved(position) * Nnue::unit
            : estimator_.estimate(position.mover, position.opponent, moves_of(position),
                                  std::min(depth, empties - least_empties));
    return {position,
            {moves_of(position), moves_of(position.passed())},
            static_cast<float>(lead) / Nnue::unit,
            work,
            static_cast<float>(OthelloCosts<true>::spare(-seen - needed)) / Nnue::unit,
            -needed};
  }

  const Rules& rules_;
  OthelloBoard board_;
  Nnue network_;
  OthelloEstimator<true> estimator_{board_, network_};
  OthelloCosts<true> costs_{board_, estimator_};
  std::unique_ptr<Prover> prover_;
  RecentTable recent_;
  Worker worker_{recent_, nullptr, [] {}};
  std::mt19937_64 random_{static_cast<unsigned>(rules_.geometry().cells())};
};

}  // namespace plybase
