// What is known about a position and its moves, in the orientation and colours that the user gave.
#pragma once

#include <vector>

#include "lookup/oracle.h"

namespace plybase {

struct RatedMove {
  Move move;
  State next;
  // For the player who makes the move.
  Values values;
};

// Best first: by score, preferred distance, random_score and cell.
std::vector<RatedMove> rate_moves(Oracle& oracle, const State& state, Detail detail = Detail::all);
// The moves that keep the score.
std::vector<Move> best_moves(const std::vector<RatedMove>& best_first);

// The same for an unfinished position, by cell, without finding out what the other moves are worth.
std::vector<Move> moves_keeping_score(Oracle& oracle, Position position);

struct AnswerScope {
  Detail detail = Detail::all;
  bool with_moves = true;
};

struct Answer {
  State state;
  Status status = Status::playing;
  bool is_stored = false;
  Values values;
  // If not, the two lists are empty.
  bool has_moves = true;
  std::vector<RatedMove> moves;
  // The first move of each position, to the end of the game.
  std::vector<Move> best_line;
};

// The position and its moves, without the best line.
Answer rate(Oracle& oracle, const State& state, AnswerScope scope = {});
// Adds that, and whether the position is stored.
void complete(Oracle& oracle, Answer& result);
// Both.
Answer answer(Oracle& oracle, const State& state, AnswerScope scope = {});

// "score", "minimax" or "all". Throws InputError.
Detail detail_named(std::string_view name);

}  // namespace plybase
