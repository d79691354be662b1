// The one entry point for users' text, in every front end. Data flows one way:
//
//     bytes  ->  entries  ->  trees  ->  record  ->  readings  ->  position, with notes
//          stream/     grammar/    formats/     board/      readings.h
#pragma once

#include "base/progress.h"
#include "notation/board/position_parser.h"
#include "notation/candidate_games.h"
#include "notation/dialects/dialect.h"
#include "notation/located.h"
#include "notation/record.h"

namespace plybase {

struct ReadOptions {
  Dialect dialect;
  // These two are for a record that gives none. Without any game, the board's size picks one.
  std::string game;
  std::string to_move;
  Beginner beginner;
  // In a game without cells, a board with no moves is then itself the moves.
  bool lines_are_games = false;
};

// A record with neither board nor moves is the start. Throws InputError, and then gives no notes.
Located locate(const Record& record, const ReadOptions& options, const CandidateGames& games,
               const Notes& note);
// The same where the game is settled. The result refers to the game.
Located locate_in(const Game& game, Record record, const ReadOptions& options, const Notes& note);

}  // namespace plybase
