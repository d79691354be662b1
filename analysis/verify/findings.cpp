#include "analysis/verify/findings.h"

#include "notation/names.h"

namespace plybase {

void Findings::add(Finding finding) {
  constexpr std::size_t most_kept = 10;
  const std::scoped_lock lock(lock_);
  if (++total_ <= most_kept) first_.push_back(std::move(finding));
}

void Findings::add(const Rules& rules, std::optional<State> state, std::string problem) {
  add({rules.name(), state ? rules.board_of(*state) : "", state ? number(state->to_move) : 0,
       std::move(problem)});
}

void Findings::add_all(const Findings& other) {
  for (const Finding& finding : other.first_) add(finding);
  const std::scoped_lock lock(lock_);
  total_ += other.total_ - other.first_.size();
}

}  // namespace plybase
