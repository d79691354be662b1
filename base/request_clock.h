// The one way to stop work. Every search, parser and wait for a lock checks the clock of the
// request that its thread works on, so a time limit and a wish to stop reach them all without being
// handed down.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>

#include "base/errors.h"

namespace plybase {

// For one position or one move, unless the user says otherwise.
constexpr double usual_seconds = 60;

// Work took longer than was allowed, or clearly would.
class OutOfTime : public LimitError {
 public:
  using LimitError::LimitError;
};

// What a Watch throws to end work that is no longer wanted.
struct Stopped : std::exception {
  const char* what() const noexcept override { return "the work was stopped"; }
};

// A front end makes one for each request. It hides any outer one, since a callback may begin a
// request of its own. A thread that has none has no limit.
class RequestClock {
 public:
  using TimePoint = std::chrono::steady_clock::time_point;

  // The clock runs while one of these lives: for one position with its moves, for one wait, or for
  // a whole request. Nested ones share the time of the outermost.
  class Running {
   public:
    // `since` is for a request that is worked on in several goes.
    explicit Running(std::optional<TimePoint> since = std::nullopt);
    Running(const Running&) = delete;
    Running& operator=(const Running&) = delete;
    ~Running();

   private:
    RequestClock& clock_;
  };

  // While one of these lives, each check calls its function, which throws to stop the work. They
  // end in the reverse order of their making.
  class Watch {
   public:
    explicit Watch(std::function<void()> look);
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch();

   private:
    friend RequestClock;
    RequestClock& clock_;
    const Watch* outer_;
    std::function<void()> look_;
  };

  explicit RequestClock(std::optional<double> stated_seconds);
  RequestClock(const RequestClock&) = delete;
  RequestClock& operator=(const RequestClock&) = delete;
  ~RequestClock();

  static RequestClock& current();

  std::optional<double> stated_seconds() const { return stated_seconds_; }
  double allowed_seconds() const { return stated_seconds_.value_or(default_seconds_); }
  void set_default_seconds(double seconds) { default_seconds_ = seconds; }
  // 0 unless it is running.
  double spent() const;
  // Throws OutOfTime, or what a Watch throws.
  void check() const;

 private:
  RequestClock* outer_;
  std::optional<double> stated_seconds_;
  double default_seconds_ = usual_seconds;
  const Watch* innermost_watch_ = nullptr;
  int runners_ = 0;
  TimePoint start_;
};

inline void check_clock() {
  RequestClock::current().check();
}

// While it lives, checks throw OutOfTime from so many seconds on, whatever the clock allows.
RequestClock::Watch time_limit(double seconds);

// For a loop whose steps are too short to check the clock in each.
class Pacer {
 public:
  // The unit is one move in a plain game.
  void add(std::uint64_t work = 1) {
    if ((work_ += work) < work_per_check) return;
    work_ = 0;
    check_clock();
  }

 private:
  static constexpr std::uint64_t work_per_check = 4096;

  std::uint64_t work_ = 0;
};

}  // namespace plybase
