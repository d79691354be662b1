// The values of any valid position of one game: from the file if they are there, or else solved on
// the spot.
#pragma once

#include <chrono>
#include <memory>

#include "base/progress.h"
#include "schema/class_store.h"
#include "search/plain_solver.h"
#include "search/tuned_search.h"

namespace plybase {

// Random-play values need every game below a position, and score and distance only a search.
constexpr int max_empties_for_random = max_horizon;
constexpr int max_empties_for_minimax = 20;

// What solving on the spot may cost. Values never depend on it.
struct Effort {
  // For one position with its moves.
  std::optional<double> seconds;
  std::optional<int> threads;
  std::optional<std::uint64_t> memory;
  // Called often during a search, with the seconds so far. It may throw to stop the search.
  std::function<void(double)> while_solving;
};

// A position took longer to solve than was allowed.
class OutOfTime : public LimitError {
 public:
  using LimitError::LimitError;
};

class Oracle {
 public:
  // All that is solved while one of these lives shares one allowance of time.
  class Allowance {
   public:
    explicit Allowance(Oracle& oracle) : oracle_(oracle) {
      if (oracle.allowances_++ == 0) oracle.solving_since_.reset();
    }
    Allowance(const Allowance&) = delete;
    Allowance& operator=(const Allowance&) = delete;
    ~Allowance() { --oracle_.allowances_; }

   private:
    Oracle& oracle_;
  };

  // `store` is null for a game that no file holds.
  Oracle(SharedRules rules, std::unique_ptr<ClassStore> store);

  const Rules& rules() const { return *rules_; }
  ClassStore* store() const { return store_.get(); }
  // Whether the file has the game, whole or up to a horizon that lookups solve past at once.
  bool has_table() const { return store_ != nullptr; }
  void replace_store(std::unique_ptr<ClassStore> store) { store_ = std::move(store); }
  void set_effort(const Effort& effort) { effort_ = effort; }

  bool is_stored(Position position);
  bool can_solve(Position position);
  // At least what `detail` asks for, but the random-play values are missing if the game was built
  // without them, or the position is not stored and has too many empty cells. Throws LimitError
  // unless can_solve(), and OutOfTime.
  Values values(Position position, Detail detail = Detail::all);
  // Throws InputError, with the remedy, where values() has none.
  RandomPlay random_values(Position position);

 private:
  struct Question {
    Position canonical;
    int empties;
    Detail detail;
    bool wants_random;
  };

  // The sources, in the order in which they are asked. Each answers, or leaves it to the next.
  std::optional<Values> solved_sooner_than_unpacked(const Question& question);
  std::optional<Values> stored(const Question& question);
  std::optional<Values> enumerated(const Question& question);
  std::optional<Values> searched(const Question& question);

  bool has_random_values() const { return !store_ || store_->game().has_random_values; }
  std::optional<Values> find(Position canonical, Detail detail);
  // Throws OutOfTime, or what the progress throws.
  void check_effort();

  SharedRules rules_;
  std::unique_ptr<ClassStore> store_;
  PlainSolver plain_;
  TunedSearch tuned_;
  Effort effort_;
  int allowances_ = 0;
  std::optional<std::chrono::steady_clock::time_point> solving_since_;
};

}  // namespace plybase
