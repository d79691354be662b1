// The one clock of the request that a thread works on. Every search, parser and wait for a lock
// checks it, so a time limit and a wish to stop reach them all without being handed down.
#pragma once

#include <chrono>
#include <functional>
#include <optional>

#include "base/errors.h"

namespace plybase {

// Work took longer than was allowed, or clearly would.
class OutOfTime : public LimitError {
 public:
  using LimitError::LimitError;
};

// A front end makes one for each request. It hides any outer one, since a callback may begin a
// request of its own. A thread that has none has no limit.
class RequestClock {
 public:
  // The clock runs while one of these lives: for one position with its moves, for one wait, or for
  // a whole request. Nested ones share the time of the outermost.
  class Running {
   public:
    Running();
    Running(const Running&) = delete;
    Running& operator=(const Running&) = delete;
    ~Running();

   private:
    RequestClock& clock_;
  };

  // `meanwhile` is called often during long work, and throws to stop it.
  explicit RequestClock(std::optional<double> seconds, std::function<void()> meanwhile = {});
  RequestClock(const RequestClock&) = delete;
  RequestClock& operator=(const RequestClock&) = delete;
  ~RequestClock();

  static RequestClock& current();

  // What the user gave. Without it, each kind of work has a limit of its own.
  std::optional<double> seconds() const { return seconds_; }
  void allow(double seconds) { seconds_ = seconds; }
  // 0 unless it is running.
  double spent() const;
  // Throws OutOfTime, or what `meanwhile` throws.
  void check(std::optional<double> usual_seconds = std::nullopt) const;

 private:
  RequestClock* outer_;
  std::optional<double> seconds_;
  std::function<void()> meanwhile_;
  int runners_ = 0;
  std::chrono::steady_clock::time_point start_;
};

inline void check_clock() {
  RequestClock::current().check();
}

}  // namespace plybase
