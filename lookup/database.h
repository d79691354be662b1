// An open Plybase file and its games.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "lookup/database_file.h"
#include "lookup/oracle.h"
#include "schema/game_table.h"

namespace plybase {

// Any question, to it or to one of its oracles, holds the file. The content then stands still until
// release(), and meanwhile no other program may be able to commit.
class Database {
 public:
  // From open_database(), or a borrowed connection whose identity has been checked.
  explicit Database(Connection connection);
  // After each release(), it reads the file that has the name by then.
  explicit Database(std::shared_ptr<DatabaseFile> file);

  // References to games last only until then. Oracles last as long as the database.
  void release();

  const Connection& connection() { return hold().connection_; }
  const std::vector<GameInfo>& games() { return hold().games_.known; }
  const std::vector<UnknownGame>& unknown_games() { return hold().games_.unknown; }
  const GameInfo* find(const Rules& rules);
  // Throws InputError, with the command that builds the game, if the file lacks it.
  const GameInfo& require(const Rules& rules);
  Oracle& oracle(const Rules& rules);
  std::string game_names();

 private:
  Database& hold();
  void read_content();

  std::shared_ptr<DatabaseFile> file_;
  DatabaseFile::Edition edition_{};
  Connection connection_;
  GameList games_;
  bool is_held_ = true;
  std::optional<unsigned> data_version_;
  // Both by the game's identity. A store is null once its game has left the file.
  std::map<std::string, std::unique_ptr<ClassStore>> stores_;
  std::map<std::string, Oracle> oracles_;
  MemoryClaim page_cache_claim_;
};

}  // namespace plybase
