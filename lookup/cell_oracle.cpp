#include "lookup/cell_oracle.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/platform.h"
#include "base/units.h"
#include "schema/find_many.h"
#include "search/tree_size.h"

namespace plybase {
namespace {

// So near the end, trying every game takes less time than unpacking a block or ordering moves.
constexpr int max_empties_of_trifle = 6;
// Such a game, as are mnk-4x4-4 and connect4-5x4, is walked whole in a few seconds.
constexpr double most_positions_of_small_game = 5e7;
static_assert(max_empties_left_to_reader <= max_empties_for_random);

}  // namespace

CellOracle::CellOracle(SharedRules rules, StoreSource store)
    : rules_(std::move(rules)),
      store_(std::move(store)),
      most_positions_(most_positions(*rules_)),
      enumerator_(make_enumerator(*rules_, most_positions_ <= most_positions_of_small_game)) {}

bool CellOracle::is_small() const {
  return store_() == nullptr && most_positions_ <= most_positions_of_small_game;
}

void CellOracle::set_effort(const Effort& wanted) {
  if (wanted.resources != effort().resources) solver_.reset();
  Oracle::set_effort(wanted);
}

ExactSolver& CellOracle::solver() {
  if (!solver_) solver_ = make_exact_solver(*rules_, effort().resources);
  return *solver_;
}

void CellOracle::forget() {
  if (store_() != nullptr) store_()->forget();
}

bool CellOracle::is_within_file(const State& state) const {
  const GameInfo* game = stored_game();
  return game != nullptr && !game->is_past_horizon(state.position.pieces());
}

std::optional<Values> CellOracle::find(Position canonical, Detail detail) {
  ClassStore* store = store_();
  if (store == nullptr || store->game().is_past_horizon(canonical.pieces())) return std::nullopt;
  return store->find(canonical, detail);
}

bool CellOracle::is_stored(const State& state) {
  return find(rules_->class_of(state), Detail::minimax).has_value();
}

bool CellOracle::is_quick(const State& state) {
  const Position position = state.position;
  if (is_small() || rules_->geometry().empties(position) <= max_empties_for_random ||
      rules_->status(position) == Status::over)
    return true;
  return is_stored(state) &&
         (has_table() || !stored_game()->is_past_horizon(position.pieces() + 1));
}

bool CellOracle::is_hopeless(const State& state) {
  return !is_quick(state) &&
         looks_hopeless(solver(), state.position, RequestClock::current().allowed_seconds());
}

bool CellOracle::seeks_random_values(const State& state) {
  const Position position = state.position;
  return rules_->geometry().empties(position) <= most_empties_enumerated() ||
         rules_->status(position) == Status::over || (has_table() && is_stored(state));
}

Values CellOracle::values(const State& state, Detail detail) {
  return values_for(state.position, state.position, detail);
}

Values CellOracle::values_of_move(const State& state, Move move, Detail detail) {
  return values_for(state.position, rules_->play(state.position, move), detail).before(move);
}

Values CellOracle::values_for(Position asked, Position position, Detail detail) {
  if (detail == Detail::none) return Values::unknown();
  const RequestClock::Running timed;
  const Question question{position, rules_->class_of(position),
                          rules_->geometry().empties(position), detail,
                          detail == Detail::all && has_random_values()};
  for (const auto source :
       {&CellOracle::solved_sooner_than_unpacked, &CellOracle::stored, &CellOracle::enumerated}) {
    if (const std::optional<Values> found = (this->*source)(question)) return *found;
  }
  const RequestClock::Watch judge(refusing_if_hopeless(asked));
  return solver().solve(position, detail);
}

std::vector<std::optional<Values>> CellOracle::stored_values(std::span<const Position> positions,
                                                             Detail detail) {
  std::vector<std::optional<Values>> found = find_many(
      *store_(), positions, detail, effort().resources.threads.value_or(available_cores()));
  // A search may add what the file leaves out.
  for (std::optional<Values>& values : found) {
    if (values && !values->random && detail == Detail::all && has_random_values()) values.reset();
  }
  return found;
}

bool CellOracle::is_worth(const State& state, Move move, const Values& best) {
  const Position position = state.position;
  const RequestClock::Running timed;
  const Position child = rules_->play(position, move);
  const int distance = best.has_distance ? best.distance - (move == pass_move ? 0 : 1) : 0;
  const Values wanted{-best.score, distance, std::nullopt, best.has_distance};
  if (rules_->geometry().empties(child) > max_empties_of_trifle &&
      rules_->status(child) != Status::over && !is_stored({child})) {
    const RequestClock::Watch judge(refusing_if_hopeless(child));
    return solver().is_worth(child, wanted);
  }
  const Detail detail = best.has_distance ? Detail::minimax : Detail::score;
  return values({child}, detail).cut_to(detail) == wanted;
}

std::optional<Values> CellOracle::solved_sooner_than_unpacked(const Question& question) {
  if (question.empties > max_empties_of_trifle || question.detail == Detail::all)
    return std::nullopt;
  const GameInfo* game = stored_game();
  if (game == nullptr || game->layout != Layout::packed) return std::nullopt;
  return enumerated(question);
}

std::optional<Values> CellOracle::stored(const Question& question) {
  const std::optional<Values> found = find(question.canonical, question.detail);
  const bool can_be_completed = found && !found->random && question.wants_random &&
                                question.empties <= most_empties_enumerated();
  return can_be_completed ? std::nullopt : found;
}

std::optional<Values> CellOracle::enumerated(const Question& question) {
  if (question.empties >
          (question.wants_random ? most_empties_enumerated() : max_empties_of_trifle) &&
      rules_->status(question.canonical) != Status::over) {
    return std::nullopt;
  }
  return enumerate(question.canonical).cut_to(has_random_values() ? Detail::all : Detail::minimax);
}

Values CellOracle::enumerate(Position position) {
  const int empties = rules_->geometry().empties(position);
  if (empties <= max_empties_for_random) return enumerator_->solve(position);
  // Checks come by the work done, and so many take about as long as the forecast does.
  constexpr std::uint64_t checks_before_judging = 1000;
  const RequestClock::Watch judge([&, checks = std::uint64_t{0}]() mutable {
    if (checks++ != checks_before_judging || is_small()) return;
    const double allowed = RequestClock::current().allowed_seconds();
    if (enumerator_->least_seconds(position) <= std::max(allowed, usual_seconds)) return;
    throw OutOfTime(
        "this position has {} empty cells, far too many for exact random-play values within "
        "{:g} s and {}",
        empties, allowed, byte_size(memory_bound()));
  });
  try {
    return enumerator_->solve(position);
  } catch (OutOfTime& error) {
    error.advise({effort().values == Detail::all
                      ? "`playouts 100000` estimates them, with `values minimax` or `values none`"
                      : "`values minimax` leaves out the random-play values, which take longest"});
    throw;
  }
}

std::function<void()> CellOracle::refusing_if_hopeless(Position position) const {
  return [this, empties = rules_->geometry().empties(position)] {
    const double allowed = RequestClock::current().allowed_seconds();
    // What the usual time might solve has only run out of a shorter one.
    if (!solver_->is_hopeless(std::max(allowed, usual_seconds))) return;
    throw OutOfTime(Remedy{"plybase search estimates it within a `time` or `depth`"},
                    "this position has {} empty cells, far too many to solve within {:g} s",
                    empties, allowed);
  };
}

bool CellOracle::may_end_within(const State& state, int score, int distance) {
  const Position position = state.position;
  const RequestClock::Running timed;
  if (rules_->wins_have_margins() || has_table() || is_stored(state)) return true;
  const RequestClock::Watch judge(refusing_if_hopeless(position));
  return solver().may_end_within(position, score, distance);
}

std::optional<RandomPlay> CellOracle::exact_random_play(const State& state) {
  const Position position = state.position;
  const RequestClock::Running timed;
  const Position canonical = rules_->class_of(position);
  if (const auto found = find(canonical, Detail::all); found && found->random) return found->random;
  if (rules_->geometry().empties(position) > most_empties_enumerated() &&
      rules_->status(position) != Status::over)
    return std::nullopt;
  return enumerate(canonical).random;
}

}  // namespace plybase
