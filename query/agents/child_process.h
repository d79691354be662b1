// A shell command with pipes to its input and output, of which nothing outlives this object or a
// Ctrl-C.
#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>

namespace plybase {

class ChildProcess {
 public:
  explicit ChildProcess(const std::string& command);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  int output() const { return from_child_; }
  // Never waits. False if the child has closed its input or has stopped reading it.
  bool send(std::string_view text) const;
  // "exited with status 3", or else that it stopped reading or writing.
  std::string how_it_ended() const;

 private:
  pid_t id_ = 0;
  int to_child_ = -1;
  int from_child_ = -1;
};

}  // namespace plybase
