// An open Plybase file and its games.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "lookup/oracle.h"
#include "schema/game_table.h"

namespace plybase {

class Database {
 public:
  // From open_database(), or a borrowed connection whose identity has been checked.
  explicit Database(Connection connection);

  // The content stands still from hold() to release(), and meanwhile no other program may be able
  // to commit. A new Database is held. All else needs it held, and references to games last only so
  // long.
  void hold();
  void release();
  bool is_held() const { return is_held_; }
  // Goes on with another file, as if that had been committed to this one. It is held afterwards.
  void reconnect(Connection connection);

  const Connection& connection() const { return connection_; }
  const std::vector<GameInfo>& games() const { return games_.known; }
  const std::vector<UnknownGame>& unknown_games() const { return games_.unknown; }
  const GameInfo* find(const Rules& rules) const;
  // Throws InputError, with the command that builds the game, if the file lacks it.
  const GameInfo& require(const Rules& rules) const;
  Oracle& oracle(const Rules& rules);
  std::string game_names() const;

 private:
  void read_content();

  Connection connection_;
  GameList games_;
  bool is_held_ = true;
  std::optional<unsigned> data_version_;
  std::map<std::string, Oracle> oracles_;
  MemoryClaim page_cache_claim_;
};

}  // namespace plybase
