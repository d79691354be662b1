// An Othello program that speaks the Go Text Protocol.
#pragma once

#include "analysis/grading/agent.h"
#include "notation/stream/line_reader.h"
#include "query/agents/child_process.h"

namespace plybase {

// It can only be led through a game from the start, so it needs follow() before each decide(). All
// of it throws SystemError if the engine ends or hangs, and InputError if it refuses or plays
// wrongly.
class GtpEngine final : public Agent {
 public:
  GtpEngine(const Rules& rules, const std::string& command, double timeout_seconds);

  void follow(const State& start, const std::vector<Move>& moves) override;
  Decision decide(const State& state) override;

 private:
  struct Reply {
    bool is_success;
    std::string text;
  };

  Reply send(const std::string& command);
  std::string require(const std::string& command);

  const Rules& rules_;
  double timeout_seconds_;
  ChildProcess process_;
  LineReader replies_;
  // What is on the engine's board.
  std::vector<Move> played_;
};

// "black" or "white".
std::string_view gtp_colour(Side side);

}  // namespace plybase
