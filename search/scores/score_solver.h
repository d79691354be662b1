// The score of any position of Hex or Kalah, whose usual boards are too large to store.
#pragma once

#include <memory>

#include "games/graph_rules.h"

namespace plybase {

// What it has learnt lasts from call to call. Each call checks the calling thread's clock often.
class ScoreSolver {
 public:
  virtual ~ScoreSolver() = default;

  // For the side to move.
  virtual int score(const State& state) = 0;
  // Whether the score is that or more, which takes less to find out.
  virtual bool reaches(const State& state, int score) = 0;
  // Whether most positions like it take far longer than anyone waits.
  virtual bool is_vast(const State& state) const = 0;

  // The most that it may use. No score depends on it.
  int threads() const { return threads_; }
  void set_threads(int threads) { threads_ = threads; }

 private:
  int threads_ = 1;
};

bool has_score_solver(const GraphRules& rules);
// Null for any other game. It refers to the rules.
std::unique_ptr<ScoreSolver> make_score_solver(const GraphRules& rules);

std::unique_ptr<ScoreSolver> make_hex_solver(const GraphRules& rules);
std::unique_ptr<ScoreSolver> make_kalah_solver(const GraphRules& rules);

}  // namespace plybase
