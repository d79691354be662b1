// Lookups for many clients at once. Each is first given a moment on a reader with a small table,
// which is enough for all that is stored. Only then does it wait for one of the few solvers, so a
// slow solve never stands in the way of a stored answer.
#pragma once

#include <atomic>

#include "web/server/reader_pool.h"

namespace plybase {

// All solvers are taken, and too many wait for them.
class ServerBusy : public Error {
 public:
  using Error::Error;
};
struct ClientLeft : std::exception {};

struct ServiceSetting {
  std::function<std::unique_ptr<Reader>()> open_reader;
  // Its seconds are for a whole request, and its memory for all solvers together.
  Effort effort;
  int solvers = 2;
};

class LookupService {
 public:
  struct Client {
    std::optional<Detail> values;
    double seconds;
    std::function<bool()> has_left;
    std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
  };

  explicit LookupService(const ServiceSetting& setting);

  double most_seconds() const { return effort_.seconds.value_or(usual_seconds); }
  // `work` may run twice. Throws what it throws, OutOfTime, ServerBusy or ClientLeft.
  void run(const Client& client, const std::function<void(Reader&)>& work);

 private:
  Effort effort_;
  int most_solving_or_waiting_;
  std::atomic<int> solving_or_waiting_ = 0;
  ReaderPool quick_;
  ReaderPool solvers_;
};

}  // namespace plybase
