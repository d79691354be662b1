#include "lookup/database_file.h"

#include <sys/stat.h>

#include "base/request_clock.h"
#include "schema/open.h"

namespace plybase {

// SQLite would notice a commit by itself, but neither a renaming nor a copy over the file.
DatabaseFile::Edition DatabaseFile::edition() {
  const std::scoped_lock held(edition_lock_);
  struct stat status {};
  if (stat(path_.c_str(), &status) != 0) return edition_;
  const std::uint64_t nanoseconds =
      static_cast<std::uint64_t>(status.st_mtim.tv_sec) * 1'000'000'000 + status.st_mtim.tv_nsec;
  return edition_ = {status.st_dev, status.st_ino, static_cast<std::uint64_t>(status.st_size),
                     nanoseconds};
}

Connection DatabaseFile::open(const Edition& edition) {
  std::unique_lock held(image_lock_, std::defer_lock);
  while (!held.try_lock()) {
    check_clock();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  if (image_ && edition_of_image_ == edition) return image_->image_twin().value();
  image_.reset();
  if (!is_compressed(path_)) held.unlock();
  Connection connection = open_database(path_);
  if (held) {
    image_ = connection.image_twin();
    edition_of_image_ = edition;
  }
  return connection;
}

}  // namespace plybase
