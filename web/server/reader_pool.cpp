#include "web/server/reader_pool.h"

namespace plybase {

ReaderPool::Lease ReaderPool::take() {
  std::unique_lock held(lock_);
  if (idle_.empty() && unopened_ > 0) {
    idle_.push_back(open_());
    --unopened_;
  }
  if (idle_.empty()) {
    if (places_to_wait_ == 0) throw ServerBusy("all solvers are busy; try again later");
    --places_to_wait_;
    const std::shared_ptr<void> leaves(nullptr, [this](void*) { ++places_to_wait_; });
    while (!has_idle_.wait_for(held, std::chrono::milliseconds(50), [&] { return !idle_.empty(); }))
      check_clock();
  }
  Lease lease(idle_.back().release(), [this](Reader* reader) { give_back(reader); });
  idle_.pop_back();
  return lease;
}

// Other programs may write to the file between requests.
void ReaderPool::give_back(Reader* reader) {
  std::unique_ptr<Reader> owned(reader);
  owned->release();
  const std::scoped_lock held(lock_);
  idle_.push_back(std::move(owned));
  has_idle_.notify_one();
}

}  // namespace plybase
