// A database in memory, as a file that never changes (https://sqlite.org/vfs.html). It does the job
// of sqlite3_deserialize(), which the SQLite of a Python on an older system lacks. Only sql.cpp
// includes it, after SQLite's own header.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <string_view>

namespace plybase {

// It can be opened by its `zName` only while it is registered, and must outlive that connection.
class ImageVfs : public sqlite3_vfs {
 public:
  explicit ImageVfs(std::string_view bytes)
      : sqlite3_vfs(*sqlite3_vfs_find(nullptr)), system_(sqlite3_vfs_find(nullptr)), bytes_(bytes) {
    zName = name_.c_str();
    szOsFile = std::max<int>(szOsFile, sizeof(OpenImage));
    xOpen = open;
    xFullPathname = [](sqlite3_vfs* /*vfs*/, const char* path, int size, char* full) {
      *fmt::format_to_n(full, size - 1, "{}", path).out = '\0';
      return SQLITE_OK;
    };
  }
  ImageVfs(const ImageVfs&) = delete;
  ImageVfs& operator=(const ImageVfs&) = delete;

 private:
  struct OpenImage : sqlite3_file {
    std::string_view bytes;
  };

  static int open(sqlite3_vfs* vfs, const char* path, sqlite3_file* file, int flags,
                  int* out_flags) {
    const auto& self = *static_cast<ImageVfs*>(vfs);
    // A large sort spills into a real file.
    if ((flags & SQLITE_OPEN_MAIN_DB) == 0)
      return self.system_->xOpen(self.system_, path, file, flags, out_flags);
    static const sqlite3_io_methods methods = read_only_methods();
    new (file) OpenImage{{&methods}, self.bytes_};
    if (out_flags != nullptr) *out_flags = flags;
    return SQLITE_OK;
  }

  // SQLite neither locks nor writes an immutable file.
  static sqlite3_io_methods read_only_methods() {
    sqlite3_io_methods methods{.iVersion = 1};
    methods.xClose = [](sqlite3_file* /*file*/) { return SQLITE_OK; };
    methods.xRead = [](sqlite3_file* file, void* into, int size, sqlite3_int64 offset) {
      const std::string_view bytes = static_cast<OpenImage*>(file)->bytes;
      const std::size_t start = std::min<sqlite3_int64>(offset, std::ssize(bytes));
      const auto found = static_cast<int>(bytes.copy(static_cast<char*>(into), size, start));
      std::fill_n(static_cast<char*>(into) + found, size - found, '\0');
      return found == size ? SQLITE_OK : SQLITE_IOERR_SHORT_READ;
    };
    methods.xFileSize = [](sqlite3_file* file, sqlite3_int64* size) {
      *size = std::ssize(static_cast<OpenImage*>(file)->bytes);
      return SQLITE_OK;
    };
    methods.xLock =
        methods.xUnlock = [](sqlite3_file* /*file*/, int /*level*/) { return SQLITE_OK; };
    methods.xFileControl = [](sqlite3_file* /*file*/, int /*verb*/, void* /*data*/) {
      return SQLITE_NOTFOUND;
    };
    methods.xDeviceCharacteristics = [](sqlite3_file* /*file*/) { return SQLITE_IOCAP_IMMUTABLE; };
    return methods;
  }

  std::string name_ = fmt::format("plybase-image-{}", fmt::ptr(this));
  sqlite3_vfs* system_;
  std::string_view bytes_;
};

}  // namespace plybase
