// What every front end starts from: a database that is opened when first needed, and the oracle of
// any game. For one thread at a time.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/files.h"
#include "lookup/database.h"
#include "lookup/database_file.h"
#include "notation/candidate_games.h"

namespace plybase {

class Reader {
 public:
  // A game that the database lacks is looked for in `shipped`, the folder of the shipped books,
  // unless that is empty. After each release(), it reads the file that has the name by then.
  explicit Reader(std::shared_ptr<DatabaseFile> file, Path shipped = {})
      : file_(std::move(file)), shipped_(std::move(shipped)) {}
  explicit Reader(Path path, Path shipped = {})
      : Reader(std::make_shared<DatabaseFile>(std::move(path)), std::move(shipped)) {}
  explicit Reader(Connection connection, Path shipped = {})
      : shipped_(std::move(shipped)), database_(std::in_place, std::move(connection)) {}

  // These hold the file until release(), so that other programs can write while the caller is idle.
  Database& database();
  // Null if there is no such file. A file that is there must be sound.
  Database* database_if_any();
  // It solves a game that is not stored. For all values of a small game, a database that is named
  // must be there.
  Oracle& oracle(const SharedRules& game);
  // The same, but no database need be there.
  Oracle& any_oracle(const SharedRules& game);
  // Null unless the database or a shipped book has the game.
  Oracle* stored_oracle(const Rules& rules);
  void release();

  // The games of the shipped books that are there.
  std::vector<SharedRules> book_games();
  const std::shared_ptr<DatabaseFile>& file() const { return file_; }
  const Path& path() const { return file_->path(); }
  // For the oracles that are asked for from now on.
  void set_effort(const Effort& effort) { effort_ = effort; }
  // For the games that are asked for from now on: see Rules::stated_first_mark().
  void state_first_mark(char32_t mark) { first_mark_ = mark; }
  // For a reader that serves others: no game's name opens a file.
  void refuse_rules_paths() { takes_rules_paths_ = false; }
  // load_game(), remembered, or else the database's game of that name.
  SharedRules game(const std::string& name);
  // Null for a name that game() refuses.
  SharedRules game_if_any(const std::string& name);
  // Tic-tac-toe, unless the database is without it.
  SharedRules usual_game();
  // For locate(). They refer to this reader.
  CandidateGames candidates();

 private:
  const Rules* described_game(const std::string& name);
  // Throws InputError if the name is nearly that of such a game.
  void suggest_described_game(const std::string& name);
  Path book_path(const Rules& rules) const { return shipped_ / (rules.name() + ".sqlite"); }

  std::shared_ptr<DatabaseFile> file_ = std::make_shared<DatabaseFile>(Path());
  DatabaseFile::Edition edition_{};
  Path shipped_;
  std::optional<Database> database_;
  std::map<std::string, Database> books_;
  std::map<std::string, SharedRules> games_;
  std::unique_ptr<Oracle> unstored_oracle_;
  Effort effort_;
  std::optional<char32_t> first_mark_;
  bool takes_rules_paths_ = true;
};

// The folder of the shipped games, for the program or library that holds this code.
Path shipped_folder();

// Whether anything has that name, even a broken link.
bool is_there(const Path& path);

}  // namespace plybase
