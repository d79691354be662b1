// Lookups for many clients at once. Each is first given a moment on a reader with a small table,
// which is enough for all that is stored. Only then does it wait for one of the few solvers, so a
// slow solve never stands in the way of a stored answer. The best line from a book's position does
// need a search, and gets a solver of its own at once.
#pragma once

#include "base/json.h"
#include "lookup/answer.h"
#include "lookup/reader.h"
#include "notation/locate.h"
#include "web/server/reader_pool.h"

namespace plybase {

struct ServiceSetting {
  std::shared_ptr<DatabaseFile> file;
  Path shipped;
  SolverResources resources;
  int solvers = 2;
};

// What a request's parameters change.
struct LookupOptions {
  std::optional<Detail> values;
  AnswerScope scope;
  Dialect dialect;
  // For the whole request, which can only lower it.
  double seconds = usual_seconds;
};

// All of it goes by the request's clock, and may throw ServerBusy.
class LookupService {
 public:
  explicit LookupService(const ServiceSetting& setting);

  // For work that solves nothing.
  ReaderPool::Lease quick_reader();
  // The answer, with the notes on how the position was read if there are any.
  Json answer_to(const std::function<Located(Reader&, const Notes&)>& locate_with,
                 const LookupOptions& options);

 private:
  struct Found {
    SharedRules game;
    Answer answer;
  };

  Found look_up(const std::function<Located(Reader&)>& locate_with, std::optional<Detail> values,
                AnswerScope scope);

  std::shared_ptr<DatabaseFile> file_;
  SolverResources resources_;
  ReaderPool quick_;
  ReaderPool solvers_;
  ReaderPool line_solvers_;
};

}  // namespace plybase
