// What a family's null-window search provides: the answer to "is this position worth at least so
// much?". proving_solver.cpp makes exact values of such answers, on one thread or many.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <span>

#include "games/rules.h"
#include "search/exact/busy_marks.h"
#include "search/exact/move_history.h"
#include "search/exact/recent_table.h"

namespace plybase {

// A finished game's score and length as one number. The winner wants cells left empty, and the
// loser none. A draw is 0, however long.
constexpr int outcome_unit = 64;
constexpr int outcome_of(int score, int empties) {
  return score * outcome_unit + sign(score) * empties;
}

// The same in fewer bits, where all wins score alike: a win that leaves n cells empty is a tempo of
// n + 1, a loss the negative of that, and a draw 0.
constexpr int tempo_threshold(int threshold) {
  return threshold > 0 ? std::max(threshold - outcome_unit, 0) + 1
                       : std::min(threshold + outcome_unit - 1, 0);
}
constexpr int outcome_of_tempo(int tempo) {
  return outcome_of(sign(tempo), sign(tempo) * tempo - 1);
}

// One thread's part in one question.
struct Worker {
  static constexpr std::uint64_t nodes_per_pause = 2048;

  RecentTable& recent;
  // Null if no other thread may come to help.
  BusyMarks* marks = nullptr;
  // It may grow the table, and throws to stop the search.
  std::function<void()> pause;
  // Of those that use a table, and of those that use the large one.
  std::uint64_t nodes = 0;
  std::uint64_t kept_nodes = 0;
  // The most empty cells of a node whose search has ended. It shows how far the work has come.
  int most_empties_finished = 0;

  // Of the innermost subtree that it shares.
  const BusyMarks::Mark* mark = nullptr;
  // It starts afresh with each threshold, which works better than keeping it.
  MoveHistory history;

  PLYBASE_INLINE void finish_node(int empties) {
    most_empties_finished = std::max(most_empties_finished, empties);
  }
  PLYBASE_INLINE void count_node(bool is_kept = true) {
    kept_nodes += static_cast<std::uint64_t>(is_kept);
    if (++nodes % nodes_per_pause == 0) pause();
  }
};

class Prover {
 public:
  virtual ~Prover() = default;

  // Fail-soft. For an unfinished position: a lower bound on its outcome that is at least
  // `threshold`, or an upper bound that is below it. Safe on many threads at once.
  virtual int null_window_search(Position position, int threshold, Worker& worker) = 0;
  // A score that is likely near the true one.
  virtual int guess(Position position) = 0;
  // Both to a power of two, and not while other threads test. While the table grows, it is there in
  // both sizes.
  virtual void grow_table(std::uint64_t bytes) = 0;
  virtual void clear_table(std::uint64_t bytes) = 0;
  // The table grows once it has less than this for each node that was kept in it.
  virtual std::uint64_t bytes_per_node() const { return 32; }
  // A guess from the empty cells alone. It is for planning, and never a reason to refuse.
  virtual double least_seconds(int empties) const = 0;
  // A low guess of the factor by which one more empty cell makes a long search longer.
  virtual double least_growth() const = 0;
  // What one of a Worker's nodes takes on a fast core, as measured.
  virtual double least_seconds_per_node() const = 0;
};

// The tests turn `may_use_fast_target` off, to run what older processors do.
std::unique_ptr<Prover> make_connect_four_prover(const Rules& rules,
                                                 bool may_use_fast_target = true);
// For the line games in which a piece may go anywhere and a line wins.
std::unique_ptr<Prover> make_mnk_prover(const Rules& rules, bool may_use_fast_target = true);
// For any line game.
std::unique_ptr<Prover> make_line_prover(const Rules& rules, bool may_use_fast_target = true);
std::unique_ptr<Prover> make_othello_prover(const Rules& rules, bool may_use_fast_target = true);
// With other weights for its network, while they are being fitted.
std::unique_ptr<Prover> make_othello_prover_with(const Rules& rules, bool may_use_fast_target,
                                                 std::span<const std::byte> weights);

}  // namespace plybase
