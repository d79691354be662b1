#include "web/server/lookup_service.h"

#include "base/platform.h"
#include "base/units.h"

namespace plybase {
namespace {

constexpr double quick_seconds = 0.005;
constexpr std::uint64_t quick_table_bytes = 2 << 20;
constexpr int most_waiting = 16;
constexpr int most_lines_at_once = 16;

int quick_readers() {
  return std::min(available_cores(), 14) + 2;
}

// Returns whether the work has ended by then.
bool work_for_a_moment(const std::function<void()>& work) {
  struct TakesLonger : std::exception {};
  const RequestClock::Watch watch([since = std::optional<RequestClock::TimePoint>()]() mutable {
    if (!since) since = std::chrono::steady_clock::now();
    if (seconds_since(*since) > quick_seconds) throw TakesLonger();
  });
  try {
    work();
    return true;
  } catch (const TakesLonger&) {
    return false;
  }
}

// A client may close its side of the connection and still read, so quick work is done regardless.
std::function<void()> stop_if_client_leaves(std::function<bool()> has_client_left) {
  using namespace std::chrono_literals;
  return [has_left = std::move(has_client_left),
          next_look = std::chrono::steady_clock::now() + 250ms]() mutable {
    if (std::chrono::steady_clock::now() < next_look) return;
    next_look = std::chrono::steady_clock::now() + 20ms;
    if (has_left()) throw Stopped();
  };
}

}  // namespace

LookupService::LookupService(const Request& serve)
    : quick(serve.sources(), {quick_readers(), INT_MAX, {{1, quick_table_bytes}}}),
      batches(serve.sources(),
              {quick_readers(), INT_MAX, {{serve.effort().resources.threads, quick_table_bytes}}}),
      solvers(serve.sources(),
              {serve.options().integer("solves").value(), most_waiting, serve.effort().resources}),
      line_solvers(serve.sources(), {most_lines_at_once, 0, serve.effort().resources}) {}

Visit::Visit(LookupService& service, Options options, std::function<bool()> has_client_left)
    : service_(service),
      options_(std::move(options)),
      caller_{.look = stop_if_client_leaves(std::move(has_client_left)),
              .since = std::chrono::steady_clock::now()} {}

Request& Visit::quick() {
  if (quick_) return *quick_;
  return quick_.emplace(options_, options_.command() == "batch" ? service_.batches : service_.quick,
                        caller_);
}

Json Visit::in_time(const Located& position, const std::function<Json(Request&)>& work) {
  Json result;
  Request& request = quick();
  if (work_for_a_moment([&] { result = work(request); })) return result;
  check_clock();
  Oracle& oracle = request.oracle(position.game);
  const bool lacks_only_line = oracle.is_stored(position.state) && work_for_a_moment([&] {
                                 rate(oracle, position.state, request.scope());
                               });
  rest();
  Request slow(options_, lacks_only_line ? service_.line_solvers : service_.solvers, caller_);
  return work(slow);
}

bool Visit::may_hold_many_answers() {
  if (!service_.large_sweeps.try_acquire()) return false;
  large_sweep_ = {nullptr, [this](void*) { service_.large_sweeps.release(); }};
  return true;
}

bool may_pass(const Error& error) {
  return dynamic_cast<const ReadersBusy*>(&error) != nullptr ||
         dynamic_cast<const LockedFile*>(&error) != nullptr;
}

}  // namespace plybase
