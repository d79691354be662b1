#include "query/agents/child_process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstring>

#include "base/errors.h"

namespace plybase {
namespace {

// Each child leads a process group of its own, so that one signal reaches all that it has started.
// No command has more than two.
std::array<std::atomic<pid_t>, 2> running_groups{};

void replace_group(pid_t from, pid_t to) {
  for (std::atomic<pid_t>& group : running_groups) {
    if (pid_t expected = from; group.compare_exchange_strong(expected, to)) return;
  }
}

void end_group_and_stop(int signal) {
  for (const pid_t group : running_groups) {
    if (group != 0) kill(-group, SIGKILL);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

// Leaves the child to be reaped later, so that its id cannot pass to another process meanwhile.
siginfo_t wait_briefly(pid_t id) {
  siginfo_t ending{};
  for (int tries = 0; tries < 250 && ending.si_pid == 0; ++tries) {
    if (waitid(P_PID, id, &ending, WEXITED | WNOHANG | WNOWAIT) != 0) break;
    if (ending.si_pid == 0) usleep(2000);
  }
  return ending;
}

}  // namespace

ChildProcess::ChildProcess(const std::string& command) {
  std::array<int, 2> input{};
  std::array<int, 2> output{};
  if (pipe2(input.data(), O_CLOEXEC) != 0 || pipe2(output.data(), O_CLOEXEC) != 0) {
    throw SystemError("cannot start the engine: {}", std::strerror(errno));
  }
  // The shell's children come to us when it dies, so that we can wait for them too.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    if (std::signal(signal, end_group_and_stop) == SIG_IGN && signal == SIGHUP) {
      std::signal(signal, SIG_IGN);
    }
  }

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t ignored_here;
  sigemptyset(&ignored_here);
  sigaddset(&ignored_here, SIGPIPE);
  sigaddset(&ignored_here, SIGXFSZ);
  posix_spawnattr_setsigdefault(&attributes, &ignored_here);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
  std::array<std::string, 3> words = {"sh", "-c", command};
  const std::array<char*, 4> arguments = {words[0].data(), words[1].data(), words[2].data(),
                                          nullptr};
  const int error = posix_spawn(&id_, "/bin/sh", &actions, &attributes, arguments.data(), environ);
  replace_group(0, id_);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);

  close(input[0]);
  close(output[1]);
  to_child_ = input[1];
  from_child_ = output[0];
  fcntl(to_child_, F_SETFL, O_NONBLOCK);
  if (error != 0) throw SystemError("cannot start the engine: {}", std::strerror(error));
}

ChildProcess::~ChildProcess() {
  // The end of its input is the child's cue to leave by itself.
  close(to_child_);
  wait_briefly(id_);
  kill(-id_, SIGKILL);
  replace_group(id_, 0);
  while (waitpid(-id_, nullptr, 0) > 0) continue;
  close(from_child_);
}

bool ChildProcess::send(std::string_view text) const {
  return write(to_child_, text.data(), text.size()) == std::ssize(text);
}

std::string ChildProcess::how_it_ended() const {
  const siginfo_t ending = wait_briefly(id_);
  if (ending.si_pid == 0) return "stopped reading or writing";
  if (ending.si_code == CLD_EXITED) return fmt::format("exited with status {}", ending.si_status);
  return fmt::format("was ended by signal {}", ending.si_status);
}

}  // namespace plybase
