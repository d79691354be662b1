#include "lookup/reader_pool.h"

#include <unistd.h>

#include <utility>

#include "base/platform.h"

namespace plybase {

std::unique_ptr<ReaderPool::Cache> ReaderPool::take() {
  std::unique_lock held(lock_);
  abandon_inherited();
  const auto has_room = [this] { return taken_ < limits_.readers; };
  if (!has_room()) {
    if (waiting_ == limits_.waiting) throw ReadersBusy("all solvers are busy; try again later");
    ++waiting_;
    const std::shared_ptr<void> leaves(nullptr, [this](void*) { --waiting_; });
    while (!has_room_.wait_for(held, std::chrono::milliseconds(50), has_room)) check_clock();
  }
  // So that giving back cannot fail.
  idle_.reserve(idle_.size() + taken_ + 1);
  if (idle_.empty()) idle_.push_back(std::make_unique<Cache>());
  std::unique_ptr<Cache> cache = std::move(idle_.back());
  idle_.pop_back();
  ++taken_;
  return cache;
}

void ReaderPool::give_back(std::unique_ptr<Cache> cache) {
  const std::scoped_lock held(lock_);
  idle_.push_back(std::move(cache));
  --taken_;
  has_room_.notify_one();
}

// A connection must be neither used nor closed across a fork
// (https://sqlite.org/howtocorrupt.html). A borrowed one is its owner's concern.
void ReaderPool::abandon_inherited() {
  if (sources_.borrowed) return;
  if (const pid_t process = getpid(); std::exchange(process_, process) == process) return;
  for (std::unique_ptr<Cache>& inherited : idle_)
    [[maybe_unused]] const Cache* leaked = inherited.release();
  idle_.clear();
}

// Programs and libraries are installed at different depths, and an installation may have been
// moved.
Path shipped_folder() {
  std::error_code ignored;
  const auto [file, is_program] = own_file();
  // NOLINTNEXTLINE(bugprone-branch-clone): the two differ where libraries lie deeper, as on Debian.
  const char* const data = is_program ? PLYBASE_DATA_FROM_BIN : PLYBASE_DATA_FROM_LIB;
  return std::filesystem::weakly_canonical(file.parent_path() / data / "plybase", ignored);
}

bool is_there(const Path& path) {
  std::error_code ignored;
  return std::filesystem::symlink_status(path, ignored).type() !=
         std::filesystem::file_type::not_found;
}

}  // namespace plybase
