#include "analysis/policies/policy.h"

namespace plybase {

void Policy::add(const State& state, Decision decision) {
  decision.origin = Decision::listed;
  if (rules_.placements(state.position) != 0) seats_.insert(state.to_move);
  listed_.emplace(state, std::move(decision));
  listed_by_class_.try_emplace(rules_.class_of(state.position), state);
}

Decision Policy::decide(const Turn& turn) {
  const State& state = turn.state;
  if (const auto listed = listed_.find(state); listed != listed_.end()) {
    return listed->second;
  }
  const Canonical wanted = rules_.geometry().canonical(state.position);
  const auto twin = listed_by_class_.find(wanted.position);
  if (twin == listed_by_class_.end()) {
    const MoveList moves = rules_.moves(state.position);
    Decision uniform = Decision::uniform({moves.begin(), moves.end()});
    uniform.origin = Decision::missing;
    return uniform;
  }
  const Symmetry& twin_to_class = *rules_.geometry().canonical(twin->second.position).symmetry;
  Decision decision = listed_.at(twin->second);
  decision.origin = Decision::symmetric;
  for (Choice& choice : decision.choices) {
    choice.move = wanted.symmetry->preimage(twin_to_class.image(choice.move));
  }
  return decision;
}

}  // namespace plybase
