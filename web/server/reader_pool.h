// A fixed number of readers that threads take in turn, which bounds both memory and work.
#pragma once

#include <condition_variable>
#include <mutex>

#include "lookup/reader.h"

namespace plybase {

// All readers are taken, and too many wait for them.
class ServerBusy : public Error {
 public:
  using Error::Error;
};

class ReaderPool {
 public:
  using Lease = std::unique_ptr<Reader, std::function<void(Reader*)>>;

  ReaderPool(int size, int most_waiting, std::function<std::unique_ptr<Reader>()> open)
      : unopened_(size), places_to_wait_(most_waiting), open_(std::move(open)) {}

  // Waits by the request's clock. Throws ServerBusy.
  Lease take();

 private:
  void give_back(Reader* reader);

  std::mutex lock_;
  std::condition_variable has_idle_;
  int unopened_;
  int places_to_wait_;
  std::function<std::unique_ptr<Reader>()> open_;
  // The one that was used last, whose tables are warm, goes out first.
  std::vector<std::unique_ptr<Reader>> idle_;
};

}  // namespace plybase
