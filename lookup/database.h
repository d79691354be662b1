// An open Plybase file and its games.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "lookup/oracle.h"

namespace plybase {

class Database {
 public:
  // The connection's identity must have been checked.
  explicit Database(Connection connection);

  const Connection& connection() const { return connection_; }
  const std::vector<GameInfo>& games() const { return games_; }
  const GameInfo* find(const Rules& rules) const;
  // Throws InputError, with the command that builds the game, if the file lacks it.
  const GameInfo& require(const Rules& rules) const;
  Oracle& oracle(const Rules& rules);
  std::string game_names() const;

 private:
  Connection connection_;
  std::vector<GameInfo> games_;
  std::map<std::string, Oracle> oracles_;
};

}  // namespace plybase
