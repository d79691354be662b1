// What every front end starts from: a database that is opened when first needed, and the oracle of
// any game. For one thread at a time.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/files.h"
#include "lookup/database.h"

namespace plybase {

class Reader {
 public:
  // The path is empty where there is no database at all. A game that the database lacks is looked
  // for in `shipped`, the folder of the shipped books, unless that is empty.
  explicit Reader(Path path, Path shipped = {})
      : path_(std::move(path)), shipped_(std::move(shipped)) {}
  explicit Reader(Connection connection, Path shipped = {})
      : shipped_(std::move(shipped)), database_(std::in_place, std::move(connection)) {}

  // These hold the file until release(), so that other programs can write while the caller is idle.
  Database& database();
  // Null if there is no such file. A file that is there must be sound.
  Database* database_if_any();
  // A game that is too large to build whole needs no database, nor do the values that a search
  // finds if the effort names them.
  Oracle& oracle(const SharedRules& game);
  // The same, but for any game that is not stored it solves all that it is asked.
  Oracle& any_oracle(const SharedRules& game);
  // Null unless the database or a shipped book has the game.
  Oracle* stored_oracle(const Rules& rules);
  void release();

  // The games of the shipped books that are there.
  std::vector<SharedRules> book_games();
  const Path& path() const { return path_; }
  // For the oracles that are asked for from now on.
  void set_effort(const Effort& effort) { effort_ = effort; }
  // For the games that are asked for from now on: see Rules::stated_first_mark().
  void state_first_mark(char32_t mark) { first_mark_ = mark; }
  // make_game(), remembered.
  SharedRules game(const std::string& name);

 private:
  Path book_path(const Rules& rules) const { return shipped_ / (rules.name() + ".sqlite"); }

  Path path_;
  Path shipped_;
  std::optional<Database> database_;
  std::map<std::string, Database> books_;
  std::map<std::string, SharedRules> games_;
  std::unique_ptr<Oracle> unstored_oracle_;
  Effort effort_;
  std::optional<char32_t> first_mark_;
};

// The folder of the shipped games, for the program or library that holds this code.
Path shipped_folder();

// Whether anything has that name, even a broken link.
bool is_there(const Path& path);

}  // namespace plybase
