// A player by its name on the command line: a built-in one, a policy file or another program.
#pragma once

#include "analysis/grading/players.h"
#include "query/commands/context.h"

namespace plybase {

// For a command's help.
std::string any_player_forms();

struct PlayerSetting {
  const Arguments& arguments;
  Context& context;
  const Rules& rules;
  // Asked for only by the players that need exact values.
  std::function<Oracle&()> oracle;
  std::uint64_t seed;
  OnIllegal on_illegal = OnIllegal::error;
};

std::unique_ptr<Agent> make_any_player(const std::string& name, const PlayerSetting& setting);

// For PlayerSetting::oracle. It refuses a player that would have to solve the hopeless.
std::function<Oracle&()> oracle_for_player(const std::string& name, Context& context,
                                           const Located& start);

}  // namespace plybase
