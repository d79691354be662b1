#include "lookup/oracle.h"

#include <cmath>
#include <utility>

#include "search/tree_size.h"

namespace plybase {
namespace {

// So near the end, trying every game takes less time than unpacking a block or ordering moves.
constexpr int max_empties_of_trifle = 6;
// Such a game, as are mnk-4x4-4 and connect4-5x4, is walked whole in a few seconds.
constexpr double most_positions_of_small_game = 5e7;
static_assert(max_empties_left_to_reader <= max_empties_for_random);

}  // namespace

Oracle::Oracle(SharedRules rules, std::unique_ptr<ClassStore> store)
    : rules_(std::move(rules)),
      store_(std::move(store)),
      most_positions_(most_positions(*rules_)),
      plain_(*rules_, !store_ && most_positions_ <= most_positions_of_small_game) {}

bool Oracle::is_small() const {
  constexpr double bytes_per_position = 8;
  return !store_ && most_positions_ <= most_positions_of_small_game &&
         most_positions_ * bytes_per_position <= static_cast<double>(memory_bound());
}

void Oracle::set_effort(const Effort& effort) {
  if (effort.resources != effort_.resources) solver_.reset();
  effort_ = effort;
}

ExactSolver& Oracle::solver() {
  if (!solver_) solver_ = make_exact_solver(*rules_, effort_.resources);
  return *solver_;
}

std::optional<Values> Oracle::find(Position canonical, Detail detail) {
  if (!store_ || store_->game().is_past_horizon(canonical.pieces())) return std::nullopt;
  return store_->find(canonical, detail);
}

bool Oracle::is_stored(Position position) {
  return find(rules_->class_of(position), Detail::minimax).has_value();
}

bool Oracle::is_quick(Position position) {
  if (is_small() || rules_->geometry().empties(position) <= max_empties_for_random ||
      rules_->status(position) == Status::over)
    return true;
  return store_ && (has_table() || !store_->game().is_past_horizon(position.pieces() + 1)) &&
         is_stored(position);
}

double Oracle::seconds_for(Position position) const {
  const bool is_late = rules_->geometry().empties(position) <= max_empties_without_time_limit;
  return RequestClock::current().seconds().value_or(
      is_late && effort_.values != Detail::all ? INFINITY : usual_seconds);
}

bool Oracle::is_hopeless(Position position) {
  if (is_quick(position)) return false;
  // The trial is not the request's own work, so its limit does not hold for it.
  const double allowed = seconds_for(position);
  const RequestClock untimed(std::nullopt, effort_.while_solving);
  return looks_hopeless(solver(), position, allowed);
}

bool Oracle::seeks_random_values(Position position) {
  return rules_->geometry().empties(position) <= most_empties_enumerated() ||
         rules_->status(position) == Status::over || (has_table() && is_stored(position));
}

Values Oracle::values(Position position, Detail detail) {
  const RequestClock::Running timed;
  const Question question{position, rules_->class_of(position),
                          rules_->geometry().empties(position), detail,
                          detail == Detail::all && has_random_values()};
  for (const auto source :
       {&Oracle::solved_sooner_than_unpacked, &Oracle::stored, &Oracle::enumerated}) {
    if (const std::optional<Values> found = (this->*source)(question)) return *found;
  }
  return solver().solve(position, detail, clock_for(position));
}

bool Oracle::is_worth(Position position, Move move, const Values& best) {
  const RequestClock::Running timed;
  const Position child = rules_->play(position, move);
  const int distance = best.has_distance ? best.distance - (move == pass_move ? 0 : 1) : 0;
  const Values wanted{-best.score, distance, std::nullopt, best.has_distance};
  if (rules_->geometry().empties(child) > max_empties_of_trifle &&
      rules_->status(child) != Status::over && !is_stored(child)) {
    return solver().is_worth(child, wanted, clock_for(child));
  }
  const Detail detail = best.has_distance ? Detail::minimax : Detail::score;
  return values(child, detail).cut_to(detail) == wanted;
}

std::optional<Values> Oracle::solved_sooner_than_unpacked(const Question& question) {
  const bool is_packed = store_ && store_->game().layout == Layout::packed;
  if (!is_packed || question.empties > max_empties_of_trifle || question.detail == Detail::all)
    return std::nullopt;
  return enumerated(question);
}

std::optional<Values> Oracle::stored(const Question& question) {
  const std::optional<Values> found = find(question.canonical, question.detail);
  const bool can_be_completed = found && !found->random && question.wants_random &&
                                question.empties <= most_empties_enumerated();
  return can_be_completed ? std::nullopt : found;
}

std::optional<Values> Oracle::enumerated(const Question& question) {
  if (question.empties >
          (question.wants_random ? most_empties_enumerated() : max_empties_of_trifle) &&
      rules_->status(question.canonical) != Status::over) {
    return std::nullopt;
  }
  // Even the least of searches visits the square root of the games, at ten million a second.
  if (question.empties > max_empties_without_time_limit && !is_small() &&
      std::sqrt(estimate_games(*rules_, question.position)) >
          1e7 * std::max(seconds_for(question.position), usual_seconds))
    refuse_as_hopeless(question.position);
  StopCheck check;
  if (question.empties > max_empties_of_trifle) check = clock_for(question.position);
  // Solving the class's own position makes every orientation agree to the last bit.
  return plain_.solve(question.canonical, check)
      .cut_to(has_random_values() ? Detail::all : Detail::minimax);
}

void Oracle::refuse_as_hopeless(Position position) const {
  throw OutOfTime(Remedy{effort_.values == Detail::all
                             ? "`values minimax` needs far less"
                             : "plybase search estimates it within a `time` or `depth`"},
                  "this position has {} empty cells, far too many to solve within {:g} s",
                  rules_->geometry().empties(position), seconds_for(position));
}

StopCheck Oracle::clock_for(Position position) {
  return [this, position] {
    const RequestClock& clock = RequestClock::current();
    const double spent = clock.spent();
    const double allowed = seconds_for(position);
    if (effort_.while_solving) effort_.while_solving();
    // What the usual time might solve has only run out of a shorter one.
    if (spent > std::min(seconds_before_judging, allowed) && solver_ &&
        solver_->is_hopeless(std::max(allowed, usual_seconds)))
      refuse_as_hopeless(position);
    clock.check(allowed);
    return false;
  };
}

RandomPlay Oracle::random_values(Position position) {
  if (!has_random_values()) {
    throw InputError(Remedy{"it was built with `values minimax`, so build it again with `values "
                            "all`, or ask for minimax values"},
                     "{} has no random-play values in this file", rules_->name());
  }
  if (rules_->geometry().empties(position) > most_empties_enumerated() &&
      rules_->status(position) != Status::over && !(has_table() && is_stored(position))) {
    throw LimitError(Remedy{"`backup minimax` goes further, and `values all` tries all the same"},
                     "random-play values are solved on the spot only up to {} empty cells",
                     max_empties_for_random);
  }
  return values(position).random.value();
}

}  // namespace plybase
