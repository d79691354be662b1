// A database by its name, for readers on any thread. It notices when the name comes to stand for
// other content, and unpacks a compressed file once for all of them.
#pragma once

#include <array>
#include <mutex>

#include "base/files.h"
#include "schema/sql.h"

namespace plybase {

class DatabaseFile {
 public:
  // The file's device, inode, size and time of change.
  using Edition = std::array<std::uint64_t, 4>;

  // The path is empty where there is no database at all.
  explicit DatabaseFile(Path path) : path_(std::move(path)) {}

  const Path& path() const { return path_; }
  // Of the file that has the name now, or else of the last that had it.
  Edition edition();
  // As open_database(). `edition` is what edition() has just given.
  Connection open(const Edition& edition);

 private:
  const Path path_;
  std::mutex edition_lock_;
  Edition edition_{};
  std::mutex image_lock_;
  std::optional<Connection> image_;
  Edition edition_of_image_{};
};

}  // namespace plybase
