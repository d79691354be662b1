// Agents that are other programs. All of it throws SystemError if the program ends or hangs, and
// InputError if it refuses or answers wrongly.
#pragma once

#include "analysis/grading/agent.h"
#include "notation/dialects/dialect.h"

namespace plybase {

struct EngineSetting {
  std::string command;
  double timeout_seconds;
  OnIllegal on_illegal;
  // These two are not for GTP. The moves come in the place of the board.
  Dialect dialect;
  bool reads_moves;
};

// docs/grading.md has the protocol.
std::unique_ptr<Agent> make_engine(const Game& rules, const EngineSetting& setting);
// An Othello program that speaks the Go Text Protocol. It is led through each game from the start.
std::unique_ptr<Agent> make_gtp_engine(const Rules& rules, const EngineSetting& setting);

}  // namespace plybase
