// What all commands need: the database, opened when first asked for, and the game and position that
// the user means.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "games/notation/board_scan.h"
#include "lookup/database.h"
#include "base/files.h"
#include "terminal/arguments.h"

namespace plybase {

// Each part is empty if not given.
struct PositionText {
  std::string game;
  std::string board;
  std::string side;
  std::string moves;
};

struct Located {
  Game game;
  // Before the moves.
  State start;
  std::vector<Move> moves;
  State state;
};

class Context {
 public:
  explicit Context(const Arguments& arguments) : arguments_(arguments) {}

  Database& database();
  // Null if there is no such file. A file that is there must be sound.
  Database* database_if_any();
  // Games too large for any file need no database.
  Oracle& oracle(const Game& game);
  // Null unless the database has the game.
  Oracle* stored_oracle(const Rules& rules);

  // --game, or else the usual game.
  Game game();
  // The stored game that --game names, or else all of them.
  std::vector<const GameInfo*> chosen_games();
  // From the positional arguments, --game and --moves.
  Located position();
  Located locate(const PositionText& text);
  void refuse_positional() const;
  // Throws InputError if --weights is given for a game that has no use for them.
  Weights weights(const Rules& rules) const;

  // To standard error, and only once.
  void note(const std::string& text);

 private:
  Path database_path() const;
  Game named_game(const std::string& name);
  Game usual_game();
  std::vector<Game> games_of_size(int cells);
  Game game_fitting(const BoardScan& scan);

  const Arguments& arguments_;
  std::optional<Database> database_;
  std::map<std::string, Game> games_;
  std::unique_ptr<Oracle> unstored_oracle_;
  std::set<std::string> notes_;
};

}  // namespace plybase
