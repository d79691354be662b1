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
  // The path is empty where there is no database at all.
  explicit Reader(Path path) : path_(std::move(path)) {}
  explicit Reader(Connection connection) : database_(std::in_place, std::move(connection)) {}

  // These hold the file until release(), so that other programs can write while the caller is idle.
  Database& database();
  // Null if there is no such file. A file that is there must be sound.
  Database* database_if_any();
  // Games too large for any file need no database.
  Oracle& oracle(const SharedRules& game);
  // Null unless the database has the game.
  Oracle* stored_oracle(const Rules& rules);
  void release();

  const Path& path() const { return path_; }
  // For the oracles that are asked for from now on.
  void set_effort(const Effort& effort) { effort_ = effort; }
  // make_game(), remembered.
  SharedRules game(const std::string& name);

 private:
  Path path_;
  std::optional<Database> database_;
  std::map<std::string, SharedRules> games_;
  std::unique_ptr<Oracle> unstored_oracle_;
  Effort effort_;
};

// Whether anything has that name, even a broken link.
bool is_there(const Path& path);

}  // namespace plybase
