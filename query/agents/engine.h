// An agent that is another program. docs/grading.md has the protocol.
#pragma once

#include "analysis/grading/agent.h"
#include "notation/dialects/dialect.h"
#include "notation/stream/line_reader.h"
#include "query/agents/child_process.h"

namespace plybase {

class Engine final : public Agent {
 public:
  Engine(const Rules& rules, const std::string& command, double timeout_seconds,
         const Dialect& dialect);

  // Throws SystemError if the engine ends or hangs, and InputError for nonsense. Both name the
  // position.
  Decision decide(const State& state) override;

 private:
  const Rules& rules_;
  double timeout_seconds_;
  Dialect dialect_;
  ChildProcess process_;
  LineReader answers_;
};

}  // namespace plybase
