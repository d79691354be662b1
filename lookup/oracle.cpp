#include "lookup/oracle.h"

#include "base/units.h"

namespace plybase {
namespace {

// So near the end, trying every game takes less time than unpacking a block or ordering moves.
constexpr int max_empties_of_trifle = 6;
static_assert(max_empties_left_to_reader <= max_empties_for_random);

}  // namespace

Oracle::Oracle(SharedRules rules, std::unique_ptr<ClassStore> store)
    : rules_(std::move(rules)), store_(std::move(store)), plain_(*rules_), tuned_(*rules_, {}) {}

std::optional<Values> Oracle::find(Position canonical, Detail detail) {
  if (!store_ || store_->game().is_past_horizon(canonical.pieces())) return std::nullopt;
  return store_->find(canonical, detail);
}

bool Oracle::is_stored(Position position) {
  return find(rules_->class_of(position), Detail::minimax).has_value();
}

bool Oracle::can_solve(Position position) {
  return rules_->geometry().empties(position) <= max_empties_for_minimax ||
         rules_->status(position) == Status::over || is_stored(position);
}

// Solving the class's own position makes every orientation agree to the last bit.
Values Oracle::values(Position position, Detail detail) {
  const Allowance allowance(*this);
  const Question question{rules_->class_of(position), rules_->geometry().empties(position), detail,
                          detail == Detail::all && has_random_values()};
  for (const auto source : {&Oracle::solved_sooner_than_unpacked, &Oracle::stored,
                            &Oracle::enumerated, &Oracle::searched}) {
    if (const std::optional<Values> found = (this->*source)(question)) return *found;
  }
  throw LimitError(Remedy{"try plybase search with `depth` or `time`"},
                   "this position is not stored and has {} empty cells, but the limit for solving "
                   "on the spot is {}",
                   question.empties, max_empties_for_minimax);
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
                                question.empties <= max_empties_for_random;
  return can_be_completed ? std::nullopt : found;
}

std::optional<Values> Oracle::enumerated(const Question& question) {
  if (question.empties > (question.wants_random ? max_empties_for_random : max_empties_of_trifle) &&
      rules_->status(question.canonical) != Status::over) {
    return std::nullopt;
  }
  return plain_.solve(question.canonical)
      .cut_to(has_random_values() ? Detail::all : Detail::minimax);
}

std::optional<Values> Oracle::searched(const Question& question) {
  if (question.empties > max_empties_for_minimax) return std::nullopt;
  return tuned_.solve(question.canonical, [this] {
    check_effort();
    return false;
  });
}

void Oracle::check_effort() {
  if (!solving_since_) solving_since_ = std::chrono::steady_clock::now();
  if (effort_.while_solving) effort_.while_solving(seconds_since(*solving_since_));
  if (effort_.seconds && seconds_since(*solving_since_) > *effort_.seconds) {
    throw OutOfTime(Remedy{"`time` allows more"}, "this position was not solved within {:g} s",
                    *effort_.seconds);
  }
}

RandomPlay Oracle::random_values(Position position) {
  if (!has_random_values()) {
    throw InputError(Remedy{"it was built with `values minimax`, so build it again with `values "
                            "all`, or ask for minimax values"},
                     "{} has no random-play values in this file", rules_->name());
  }
  if (rules_->geometry().empties(position) > max_empties_for_random &&
      rules_->status(position) != Status::over && !is_stored(position)) {
    throw LimitError(Remedy{"`backup minimax` goes further"},
                     "random-play values are solved on the spot only up to {} empty cells",
                     max_empties_for_random);
  }
  return values(position).random.value();
}

}  // namespace plybase
