// An Othello program that speaks the Go Text Protocol.
#pragma once

#include "analysis/grading/agent.h"
#include "notation/stream/line_reader.h"
#include "query/agents/child_process.h"

namespace plybase {

// It is led through each game from the start. All of it throws SystemError if the engine ends or
// hangs, and InputError if it refuses or plays wrongly.
class GtpEngine final : public Agent {
 public:
  GtpEngine(const Rules& rules, const std::string& command, double timeout_seconds,
            OnIllegal on_illegal);

  Decision decide(const Turn& turn) override;
  History use_of_history() const override { return History::needed; }

 private:
  struct Reply {
    bool is_success;
    std::string text;
  };

  void follow(const std::vector<Move>& moves);
  // Throws InputError if the engine plays on another board. It changes the engine's position.
  void refuse_other_size();
  Reply send(const std::string& command);
  std::string require(const std::string& command);

  const Rules& rules_;
  double timeout_seconds_;
  OnIllegal on_illegal_;
  ChildProcess process_;
  LineReader replies_;
  // What is on the engine's board.
  std::vector<Move> played_;
  bool has_shown_size_ = false;
};

// "black" or "white".
std::string_view gtp_colour(Side side);

}  // namespace plybase
