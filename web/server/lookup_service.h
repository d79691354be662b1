// Lookups for many clients at once. Each is first given a moment on a reader with a small table,
// which is enough for all that is stored. Only then does it wait for one of the few solvers, so a
// slow solve never stands in the way of a stored answer. The best line from a book's position does
// need a search, and gets a solver of its own at once.
#pragma once

#include <semaphore>

#include "commands/request.h"
#include "web/server/http.h"

namespace plybase {

struct LookupService {
  explicit LookupService(const Request& serve);

  ReaderPool quick;
  // A batch keeps its reader for longer, and sweeps a packed game on all threads.
  ReaderPool batches;
  ReaderPool solvers;
  ReaderPool line_solvers;
  // Answers that wait for a slow client take memory from the solvers.
  std::counting_semaphore<> large_sweeps{4};
};

// One client's request, as it moves between those pools. It may rest, and go on on another thread.
class Visit {
 public:
  Visit(LookupService& service, Options options, std::function<bool()> has_client_left);

  // For work that solves nothing. It lasts until in_time() or rest().
  Request& quick();
  // Does the work on a solver, if a moment is not enough.
  Json in_time(const Located& position, const std::function<Json(Request&)>& work);
  // If so, it may until it ends.
  bool may_hold_many_answers();
  void rest() { quick_.reset(); }

 private:
  LookupService& service_;
  Options options_;
  Caller caller_;
  std::optional<Request> quick_;
  std::shared_ptr<void> large_sweep_;
};

// Whether the same request may well work later.
bool may_pass(const Error& error);

// The answers to a batch, which stream, so that their size is no matter.
// It throws what fails before the first piece is ready. Later faults are their own entry's.
HttpResponse batch_response(const std::shared_ptr<Visit>& visit, const std::string& body);

}  // namespace plybase
