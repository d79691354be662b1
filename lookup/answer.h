// What is known about a position and its moves, in the orientation and colours that the user gave.
#pragma once

#include <vector>

#include "lookup/cell_oracle.h"

namespace plybase {

struct RatedMove {
  Move move;
  State next;
  // For the player who makes the move.
  Values values;
  std::optional<RandomEstimate> estimate;
};

// By score, preferred distance, random_score and move.
void sort_best_first(std::vector<RatedMove>& moves);
// Best first.
std::vector<RatedMove> rate_moves(Oracle& oracle, const State& state, Detail detail = Detail::all);
// The moves that keep the score.
std::vector<Move> best_moves(const std::vector<RatedMove>& best_first);

// The same for an unfinished position, in the game's order, without finding out what the other
// moves are worth. It stops at `most`.
std::vector<Move> moves_keeping_score(Oracle& oracle, const State& state,
                                      std::size_t most = SIZE_MAX);
// Of those, the ones that win soonest or lose latest.
std::vector<Move> quickest_moves(Oracle& oracle, const State& state);

struct AnswerScope {
  Detail detail = Detail::all;
  bool with_moves = true;
  Playouts playouts;
  bool with_line = true;
};

struct Answer {
  State state;
  Status status = Status::playing;
  bool is_stored = false;
  Values values;
  std::optional<RandomEstimate> estimate;
  // If not, the two lists are empty.
  bool has_moves = true;
  // Without values, they are in the order of their estimates.
  std::vector<RatedMove> moves;
  // The first move of each position, to the end of the game or until one comes round again.
  std::vector<Move> best_line;
  bool has_line = true;
};

// The position and its moves, without the best line.
Answer rate(Oracle& oracle, const State& state, AnswerScope scope = {});
// Adds the best line, and whether the position is stored.
void complete(Oracle& oracle, Answer& result);
// Adds `next` to the best line, and all that follows it.
void finish_best_line(Oracle& oracle, Answer& result, const RatedMove& next);
// What rate() and complete() give.
Answer answer(Oracle& oracle, const State& state, AnswerScope scope = {});

// What a long job does about a position that is not solved in time.
enum class OnUnsolved { error, skip };
inline const Remedy skipping_unsolved{"`unsolved skip` goes on without such positions"};

// Answers about many positions at once, as far as a file holds them. From a packed file they come
// far sooner than one by one, since each block is unpacked once. They have no estimates.

// Whether the functions below serve this game and scope.
inline bool may_sweep(Oracle& oracle, AnswerScope scope) {
  return oracle.of_cells() != nullptr && oracle.of_cells()->gains_by_sweeping() &&
         scope.detail != Detail::none && scope.playouts.count == 0;
}

// As rate(), but the moves come in the order of their cells. A position gets null unless the file
// holds it with all its moves.
void rate_stored(Oracle& oracle, std::span<const State> states, AnswerScope scope,
                 const std::function<void(std::size_t index, const Answer*)>& take);

// As answer(), for the same positions.
std::vector<std::optional<Answer>> answer_stored(Oracle& oracle, std::span<const State> states,
                                                 AnswerScope scope);

}  // namespace plybase
