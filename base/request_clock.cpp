#include "base/request_clock.h"

#include "base/units.h"

namespace plybase {
namespace {

thread_local RequestClock* innermost_clock = nullptr;

}  // namespace

RequestClock::Running::Running() : clock_(current()) {
  if (clock_.runners_++ == 0) clock_.start_ = std::chrono::steady_clock::now();
}

RequestClock::Running::~Running() {
  --clock_.runners_;
}

RequestClock::RequestClock(std::optional<double> seconds, std::function<void()> meanwhile)
    : outer_(std::exchange(innermost_clock, this)),
      seconds_(seconds),
      meanwhile_(std::move(meanwhile)) {}

RequestClock::~RequestClock() {
  innermost_clock = outer_;
}

RequestClock& RequestClock::current() {
  if (innermost_clock != nullptr) return *innermost_clock;
  thread_local RequestClock unlimited(std::nullopt);
  return unlimited;
}

double RequestClock::spent() const {
  return runners_ == 0 ? 0 : seconds_since(start_);
}

void RequestClock::check(std::optional<double> usual_seconds) const {
  if (meanwhile_) meanwhile_();
  const std::optional<double> allowed = seconds_ ? seconds_ : usual_seconds;
  if (allowed && spent() > *allowed) {
    throw OutOfTime(Remedy{"`time` allows more"}, "this position was not solved within {:g} s",
                    *allowed);
  }
}

}  // namespace plybase
