// An agent that is another program. docs/grading.md has the protocol.
#pragma once

#include "analysis/grading/agent.h"
#include "notation/dialects/dialect.h"
#include "notation/stream/line_reader.h"
#include "query/agents/child_process.h"

namespace plybase {

struct EngineSetting {
  double timeout_seconds;
  Dialect dialect;
  // In the place of the board.
  bool reads_moves;
  OnIllegal on_illegal;
};

class Engine final : public Agent {
 public:
  Engine(const Rules& rules, const std::string& command, const EngineSetting& setting);

  // Throws SystemError if the engine ends or hangs, and InputError for nonsense. Both name the
  // position.
  Decision decide(const Turn& turn) override;
  History use_of_history() const override {
    return setting_.reads_moves ? History::needed : History::unused;
  }

 private:
  Decision parse_answer(const State& state, std::string_view line) const;
  bool pass_over_lines(double quiet_seconds, LineReader::Deadline deadline);
  void pass_over_rest_of_reply(LineReader::Deadline deadline);

  const Rules& rules_;
  EngineSetting setting_;
  ChildProcess process_;
  LineReader answers_;
  bool has_answered_ = false;
  // Unreadable ones that were whole at once, unless any was not.
  int prompt_replies_ = 0;
};

}  // namespace plybase
