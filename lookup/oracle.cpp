#include "lookup/oracle.h"

namespace plybase {

Oracle::Oracle(Game rules, std::unique_ptr<ClassStore> store)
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
  const Position canonical = rules_->class_of(position);
  const bool has_random = !store_ || store_->game().has_random_values;
  const bool wants_random = has_random && detail == Detail::all;
  const int empties = rules_->geometry().empties(position);
  const bool is_small = empties <= max_empties_for_random;

  // So near the end, solving takes less time than unpacking a block.
  const bool is_tiny = empties <= 6;
  const bool skips_file =
      is_tiny && detail == Detail::minimax && store_ && store_->game().layout == Layout::packed;
  std::optional<Values> values = skips_file ? std::nullopt : find(canonical, detail);
  if (values && (values->random || !wants_random || !is_small)) return *values;
  if (rules_->status(position) == Status::over || is_tiny || (is_small && wants_random)) {
    values = plain_.solve(canonical);
    if (!has_random) values->random.reset();
    return *values;
  }
  if (empties > max_empties_for_minimax) {
    throw LimitError(
        "this position is not stored and has {} empty cells, but the limit for solving on "
        "the spot is {}; try plybase search with --depth or --time",
        empties, max_empties_for_minimax);
  }
  return tuned_.solve(canonical);
}

RandomPlay Oracle::random_values(Position position) {
  if (store_ && !store_->game().has_random_values) {
    throw InputError(
        "{} was built with --values minimax and has no random-play values; build it again "
        "with --values all, or ask for minimax values",
        rules_->name());
  }
  if (rules_->geometry().empties(position) > max_empties_for_random &&
      rules_->status(position) != Status::over && !is_stored(position)) {
    throw LimitError(
        "random-play values are solved on the spot only up to {} empty cells; --backup "
        "minimax goes up to {}",
        max_empties_for_random, max_empties_for_minimax);
  }
  return values(position).random.value();
}

}  // namespace plybase
