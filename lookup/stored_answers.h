// Answers about many positions at once, as far as a file holds them. From a packed file they come
// far sooner than one by one, since each block is unpacked once. They have no estimates.
#pragma once

#include "lookup/answer.h"

namespace plybase {

// Whether the functions below serve this game and scope.
inline bool may_sweep(const Oracle& oracle, AnswerScope scope) {
  return oracle.gains_by_sweeping() && scope.detail != Detail::none && scope.playouts.count == 0;
}

// As rate(), but the moves come in the order of their cells. A position gets null unless the file
// holds it with all its moves.
void rate_stored(Oracle& oracle, std::span<const State> states, AnswerScope scope,
                 const std::function<void(std::size_t index, const Answer*)>& take);

// As answer(), for the same positions.
std::vector<std::optional<Answer>> answer_stored(Oracle& oracle, std::span<const State> states,
                                                 AnswerScope scope);

}  // namespace plybase
