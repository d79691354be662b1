// A fixed number of readers that threads take in turn, which bounds both memory and work.
#pragma once

#include <condition_variable>
#include <mutex>

#include "lookup/reader.h"

namespace plybase {

class ReaderPool {
 public:
  using Lease = std::unique_ptr<Reader, std::function<void(Reader*)>>;

  ReaderPool(int size, std::function<std::unique_ptr<Reader>()> open)
      : unopened_(size), open_(std::move(open)) {}

  // While it waits it calls `meanwhile`, which may throw.
  Lease take(const std::function<void()>& meanwhile);

 private:
  void give_back(Reader* reader);

  std::mutex lock_;
  std::condition_variable has_idle_;
  int unopened_;
  std::function<std::unique_ptr<Reader>()> open_;
  // The one that was used last, whose tables are warm, goes out first.
  std::vector<std::unique_ptr<Reader>> idle_;
};

}  // namespace plybase
