// The oracle of a game with cells. It takes values from the file if they are there, and else solves
// on the spot.
#pragma once

#include <memory>

#include "base/progress.h"
#include "base/request_clock.h"
#include "lookup/oracle.h"
#include "schema/class_store.h"
#include "search/exact/exact_solver.h"
#include "search/random/enumerator.h"
#include "search/random/playouts.h"

namespace plybase {

// Random-play values need every game below a position, and score and distance only a search.
constexpr int max_empties_for_random = max_horizon;

class CellOracle final : public Oracle {
 public:
  // It is asked at each use, since the file may have changed. It gives null if no file has the
  // game.
  using StoreSource = std::function<ClassStore*()>;

  CellOracle(SharedRules rules, StoreSource store);

  const Rules& rules() const override { return *rules_; }
  CellOracle* of_cells() override { return this; }
  void set_effort(const Effort& wanted) override;
  bool has_file() const override { return stored_game() != nullptr; }
  bool has_table() const override { return is_table(stored_game()); }
  bool has_all_positions() const override { return has_table() || is_small(); }
  bool is_within_file(const State& state) const override;
  bool is_stored(const State& state) override;
  bool is_quick(const State& state) override;
  bool is_hopeless(const State& state) override;
  bool seeks_random_values(const State& state) override;
  std::uint64_t stored_classes() const override { return stored_game()->classes(); }
  State class_at(std::uint64_t number) override {
    return rules_->in_turn(store_()->position_at(number));
  }
  Values values(const State& state, Detail detail) override;
  Values values_of_move(const State& state, Move move, Detail detail) override;
  bool is_worth(const State& state, Move move, const Values& best) override;
  bool may_end_within(const State& state, int score, int distance) override;
  std::optional<RandomPlay> exact_random_play(const State& state) override;

  // What a file says that it holds of the game, or null.
  const GameInfo* stored_game() const {
    const ClassStore* store = store_();
    return store != nullptr ? &store->game() : nullptr;
  }
  bool has_class(Position canonical) { return find(canonical, Detail::score).has_value(); }
  // Frees what it has cached of the file, for a caller that will not come back to it.
  void forget();
  // Whether stored_values() is far quicker than asking about each position.
  bool gains_by_sweeping() const { return has_table() && stored_game()->layout == Layout::packed; }
  // What values() gives, for those of the positions that need only the file. It reads each block
  // once.
  std::vector<std::optional<Values>> stored_values(std::span<const Position> positions,
                                                   Detail detail);

 private:
  struct Question {
    // A search takes it as it was given, since its table holds the relatives in that orientation.
    Position position;
    Position canonical;
    int empties;
    Detail detail;
    bool wants_random;
  };

  // The sources, in the order in which they are asked. Each answers, or leaves it to the next, and
  // the solver takes what is left.
  std::optional<Values> solved_sooner_than_unpacked(const Question& question);
  std::optional<Values> stored(const Question& question);
  std::optional<Values> enumerated(const Question& question);
  Values enumerate(Position position);

  static bool is_table(const GameInfo* game) { return game != nullptr && !game->is_book(); }
  bool is_small() const;
  int most_empties_enumerated() const {
    return effort().values == Detail::all || is_small() ? max_cells : max_empties_for_random;
  }
  bool has_random_values() const {
    const GameInfo* game = stored_game();
    return !is_table(game) || game->has_random_values || effort().values == Detail::all;
  }
  std::optional<Values> find(Position canonical, Detail detail);
  ExactSolver& solver();
  Values values_for(Position asked, Position position, Detail detail);
  // For a Watch on the solver's work for this position. It throws OutOfTime.
  std::function<void()> refusing_if_hopeless(Position position) const;

  SharedRules rules_;
  StoreSource store_;
  double most_positions_;
  std::unique_ptr<Enumerator> enumerator_;
  std::unique_ptr<ExactSolver> solver_;
};

}  // namespace plybase
