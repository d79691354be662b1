// Files that report every failure, and that appear whole or not at all.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace plybase {

using Path = std::filesystem::path;

// A file as messages name it: in quotes, and never shortened.
std::string label_of(const Path& path);

// Throws SystemError with the text of errno: "cannot write 'x': No space left on device".
[[noreturn]] void throw_system_error(std::string_view verb, const Path& path);

class File {
 public:
  enum class Mode {
    // Opening never waits, even for a pipe that has no writer.
    inspect,
    read,
    // Creates or empties the file.
    write,
    // Creates the file, or keeps what it holds.
    overwrite,
    // A file in the path's folder that has no name, where the file system can do that; else as
    // `write`.
    unnamed,
    // A new file in the folder `path`, to write and to read back. It goes with the object.
    scratch,
  };

  File(Path path, Mode mode);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  int descriptor() const { return descriptor_; }
  const Path& path() const { return path_; }
  bool is_regular() const;
  std::uint64_t size() const;
  // Fewer bytes than asked for only at the end of the file.
  std::size_t read_at(std::uint64_t offset, std::span<char> into) const;
  std::string read_at(std::uint64_t offset, std::size_t bytes) const;
  void write_at(std::uint64_t offset, std::string_view bytes) const;
  // Asks the system to begin writing to disk, so that a later sync() has little to wait for.
  void start_sync() const;
  void sync() const;
  // An advisory lock that ends with the object or the process. Works on folders too.
  bool lock(bool wait) const;

 private:
  Path path_;
  int descriptor_;
};

// Where a write to `path` lands: through any links, even one whose target does not exist yet.
Path resolve_links(const Path& path);

// Puts `finished` in the place of `target` in one step that survives a power cut, keeping the
// target's permissions, and its owner and group if this user may. Not for a file that SQLite may
// have open.
void replace_file(const Path& finished, const Path& target);
// Whether replace_file() could keep the target's owner and group.
bool can_keep_owner(const Path& target);
// Moves `finished` to `target` in one such step, unless something is there.
bool move_if_absent(const Path& finished, const Path& target);

// A file that takes its place on commit(), and leaves no trace otherwise, even after kill -9.
class PendingFile {
 public:
  explicit PendingFile(const Path& target);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  void append(std::string_view bytes);
  void commit();

 private:
  Path target_;
  File file_;
  std::uint64_t written_ = 0;
};

}  // namespace plybase
