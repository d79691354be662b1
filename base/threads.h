// How many threads a process can really have.
#pragma once

#include "base/platform.h"
#include "base/request_clock.h"

namespace plybase {

// Up to `wanted`, and at least 1: as many as the limits on processes and on address space let
// start. A thread pool that fails to start one ends the process, so ask first.
int startable_threads(int wanted);

// For the Watch of a std::jthread's work, so that it ends when the thread is asked to.
template <class StopToken>
auto stopping_on(const StopToken& stop) {
  return [&stop] {
    if (stop.stop_requested()) throw Stopped();
  };
}

// Who runs the tasks of a loop. By itself it is the caller's thread.
struct Workers {
  using Task = std::function<void(std::size_t index)>;

  int count = 1;
  std::function<void(std::size_t tasks, const Task&)> run = [](std::size_t tasks,
                                                               const Task& task) {
    for (std::size_t index = 0; index < tasks; ++index) task(index);
  };
};

}  // namespace plybase
