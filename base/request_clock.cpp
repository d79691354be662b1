#include "base/request_clock.h"

#include <cmath>

#include "base/units.h"

namespace plybase {
namespace {

thread_local RequestClock* innermost_clock = nullptr;

}  // namespace

RequestClock::Running::Running(std::optional<TimePoint> since) : clock_(current()) {
  if (clock_.runners_++ == 0) clock_.start_ = since ? *since : std::chrono::steady_clock::now();
}

RequestClock::Running::~Running() {
  --clock_.runners_;
}

RequestClock::Watch::Watch(std::function<void()> look)
    : clock_(current()),
      outer_(std::exchange(clock_.innermost_watch_, this)),
      look_(std::move(look)) {}

RequestClock::Watch::~Watch() {
  clock_.innermost_watch_ = outer_;
}

RequestClock::RequestClock(std::optional<double> stated_seconds)
    : outer_(std::exchange(innermost_clock, this)), stated_seconds_(stated_seconds) {}

RequestClock::~RequestClock() {
  innermost_clock = outer_;
}

RequestClock& RequestClock::current() {
  if (innermost_clock != nullptr) return *innermost_clock;
  thread_local RequestClock unlimited(std::nullopt);
  unlimited.set_default_seconds(INFINITY);
  return unlimited;
}

double RequestClock::spent() const {
  return runners_ == 0 ? 0 : seconds_since(start_);
}

void RequestClock::check() const {
  for (const Watch* watch = innermost_watch_; watch != nullptr; watch = watch->outer_)
    watch->look_();
  if (spent() > allowed_seconds()) {
    throw OutOfTime(Remedy{"`time` allows more"}, "this position was not solved within {:g} s",
                    allowed_seconds());
  }
}

RequestClock::Watch time_limit(double seconds) {
  return RequestClock::Watch([seconds, start = std::chrono::steady_clock::now()] {
    if (seconds_since(start) > seconds) throw OutOfTime("the time for this work is up");
  });
}

}  // namespace plybase
