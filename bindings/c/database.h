// A handle is a pool of readers. Each call takes one for itself, so threads share nothing else.
#pragma once

#include <sys/types.h>

#include <mutex>
#include <vector>

#include "lookup/reader.h"
#include "options.h"

struct plybase_db {
  std::shared_ptr<plybase::DatabaseFile> file;
  // Empty if a file was named.
  plybase::Path shipped;

  std::mutex lock;
  std::vector<std::unique_ptr<plybase::Reader>> idle;
  pid_t process = 0;
};

namespace plybase {

// A reader for the length of one call, set up with the call's options.
class Lease {
 public:
  Lease(plybase_db* db, const plybase_options* options);
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease();

  Reader& reader() const { return *reader_; }
  const plybase_options& options() const { return options_; }
  Progress& progress() { return progress_; }

 private:
  plybase_db& db_;
  const plybase_options& options_;
  CallbackProgress progress_;
  RequestClock clock_;
  RequestClock::Watch watch_;
  MemoryBound memory_bound_;
  std::unique_ptr<Reader> reader_;
};

}  // namespace plybase
