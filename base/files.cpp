#include "base/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "base/errors.h"
#include "base/platform.h"
#include "base/text.h"

namespace plybase {
namespace {

int open_file(const Path& path, File::Mode mode) {
  const auto open_as = [](const Path& name, int flags) {
    return open(name.c_str(), flags | O_CLOEXEC, 0666);
  };
  if (mode == File::Mode::inspect) return open_as(path, O_RDONLY | O_NONBLOCK);
  if (mode == File::Mode::read) return open_as(path, O_RDONLY);
  if (mode == File::Mode::overwrite) return open_as(path, O_WRONLY | O_CREAT);
  if (mode == File::Mode::scratch) {
    std::string name = path / "plybase-XXXXXX";
    const int descriptor = mkostemp(name.data(), O_CLOEXEC);
    if (descriptor >= 0) unlink(name.c_str());
    return descriptor;
  }
  const int unnamed =
      mode == File::Mode::unnamed ? open_as(path.parent_path(), O_WRONLY | O_TMPFILE) : -1;
  return unnamed >= 0 ? unnamed : open_as(path, O_WRONLY | O_CREAT | O_TRUNC);
}

struct stat status_of(const File& file) {
  struct stat status {};
  if (fstat(file.descriptor(), &status) != 0) throw_system_error("read", file.path());
  return status;
}

// Checks here, and not when the temporary file is opened, so that the error names the target.
Path temporary_beside(const Path& target) {
  const Path folder = target.parent_path();
  if (access(folder.c_str(), W_OK) != 0) throw_system_error("write", target);
  return folder / fmt::format(".plybase-{}.tmp", getpid());
}

}  // namespace

std::string label_of(const Path& path) {
  return "'" + printable(path.string()) + "'";
}

void throw_system_error(std::string_view verb, const Path& path) {
  const char* cause = std::strerror(errno);
  throw SystemError("cannot {} {}: {}", verb, label_of(path), cause);
}

File::File(Path path, Mode mode) : path_(std::move(path)), descriptor_(open_file(path_, mode)) {
  if (descriptor_ < 0) throw_system_error(mode >= Mode::write ? "write" : "open", path_);
}

File::~File() {
  close(descriptor_);
}

bool File::is_regular() const {
  return S_ISREG(status_of(*this).st_mode);
}

std::uint64_t File::size() const {
  return status_of(*this).st_size;
}

std::size_t File::read_at(std::uint64_t offset, std::span<char> into) const {
  std::size_t done = 0;
  while (done < into.size()) {
    const ssize_t got =
        pread(descriptor_, &into[done], into.size() - done, static_cast<off_t>(offset + done));
    if (got == 0) break;
    if (got < 0 && errno != EINTR) throw_system_error("read", path_);
    if (got > 0) done += got;
  }
  return done;
}

std::string File::read_at(std::uint64_t offset, std::size_t bytes) const {
  std::string content(bytes, '\0');
  content.resize(read_at(offset, std::span(content)));
  return content;
}

void File::write_at(std::uint64_t offset, std::string_view bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t put =
        pwrite(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (put < 0 && errno != EINTR) throw_system_error("write", path_);
    if (put > 0) done += put;
  }
}

void File::start_sync() const {
  start_writeback(descriptor_);
}

void File::sync() const {
  // Some file systems cannot sync a folder, and say so with EINVAL.
  if (fsync(descriptor_) != 0 && errno != EINVAL) throw_system_error("write", path_);
}

bool File::lock(bool wait) const {
  while (flock(descriptor_, wait ? LOCK_EX : LOCK_EX | LOCK_NB) != 0) {
    if (errno == EWOULDBLOCK) return false;
    if (errno != EINTR) throw_system_error("lock", path_);
  }
  return true;
}

Path resolve_links(const Path& path) {
  Path resolved = std::filesystem::absolute(path);
  std::error_code ignored;
  for (int hops = 0; std::filesystem::is_symlink(resolved, ignored); ++hops) {
    errno = ELOOP;
    if (hops == 40) throw_system_error("write", path);
    resolved = resolved.parent_path() / std::filesystem::read_symlink(resolved);
  }
  return resolved;
}

void replace_file(const Path& finished, const Path& target) {
  File(finished, File::Mode::inspect).sync();
  struct stat old {};
  if (stat(target.c_str(), &old) == 0) {
    [[maybe_unused]] const bool keeps_group =
        chown(finished.c_str(), old.st_uid, old.st_gid) == 0 ||
        chown(finished.c_str(), static_cast<uid_t>(-1), old.st_gid) == 0;
    chmod(finished.c_str(), old.st_mode & 0777);
  }
  if (rename(finished.c_str(), target.c_str()) != 0) throw_system_error("write", target);
  File(target.parent_path(), File::Mode::inspect).sync();
}

bool can_keep_owner(const Path& target) {
  struct stat old {};
  if (stat(target.c_str(), &old) != 0) return true;
  const File trial(temporary_beside(target), File::Mode::unnamed);
  unlink(trial.path().c_str());
  return fchown(trial.descriptor(), old.st_uid, old.st_gid) == 0;
}

bool move_if_absent(const Path& finished, const Path& target) {
  File(finished, File::Mode::inspect).sync();
  if (rename_without_replacing(finished.c_str(), target.c_str()) != 0) {
    // EINVAL: this file system cannot promise not to replace.
    if (errno == EEXIST || errno == EINVAL) return false;
    throw_system_error("write", target);
  }
  File(target.parent_path(), File::Mode::inspect).sync();
  return true;
}

PendingFile::PendingFile(const Path& target)
    : target_(resolve_links(target)), file_(temporary_beside(target_), File::Mode::unnamed) {}

PendingFile::~PendingFile() {
  unlink(file_.path().c_str());
}

void PendingFile::append(std::string_view bytes) {
  try {
    file_.write_at(written_, bytes);
  } catch (const SystemError&) {
    throw_system_error("write", target_);
  }
  written_ += bytes.size();
}

void PendingFile::commit() {
  if (status_of(file_).st_nlink == 0) {
    const std::string unnamed = fmt::format("/proc/self/fd/{}", file_.descriptor());
    if (linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, file_.path().c_str(), AT_SYMLINK_FOLLOW) != 0) {
      throw_system_error("write", target_);
    }
  }
  replace_file(file_.path(), target_);
}

}  // namespace plybase
