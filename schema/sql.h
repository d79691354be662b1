// SQLite's C API behind two owners. Every call into SQLite is in sql.cpp, which is compiled once
// for the system's SQLite and once for that of a program that loads the extension.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/errors.h"
#include "base/memory_budget.h"

struct sqlite3;
struct sqlite3_stmt;

namespace plybase {

// Bytes to bind as a BLOB and not as TEXT.
struct Blob {
  std::string_view bytes;
};

// For a program of our own, before its first connection. A library must leave SQLite's global
// settings to its host.
void tune_sqlite_for_program();

// Another connection held a lock for longer than we wait.
class LockedFile : public SystemError {
 public:
  using SystemError::SystemError;
};

// SQLite cannot make the files that go beside a database with a write-ahead log.
class NoRoomForLog : public SystemError {
 public:
  using SystemError::SystemError;
};

// SQLite cannot run a statement, such as for want of a collation that a user's index needs.
class RefusedStatement : public DamagedFile {
 public:
  using DamagedFile::DamagedFile;
};

// A whole database in memory.
struct Image {
  std::string bytes;
  MemoryClaim claim;
};

class Connection {
 public:
  // Changes no content, and is wary of what the file may hold. `label` names it in errors.
  static Connection for_reading(const std::filesystem::path& path, std::string label);
  // The same without locks or logs, for a file in a folder where nothing can be written.
  static Connection for_reading_unlocked(const std::filesystem::path& path, std::string label);
  // The same for a file that is held in memory.
  static Connection for_reading_image(std::shared_ptr<Image> image, std::string label);
  static Connection for_writing(const std::filesystem::path& path, std::string label);
  // A private database that spills to the temporary folder and vanishes when closed.
  static Connection scratch();
  // Someone else's connection, which stays open.
  static Connection borrowed(sqlite3* handle, std::string label);

  // A second reader of the very same content, for another thread. Nothing if the file has been
  // replaced or a writer is waiting for it. This connection must hold its read lock.
  std::optional<Connection> twin() const;

  // For an image, a new connection to the same bytes.
  std::optional<Connection> image_twin() const;
  bool is_borrowed() const { return shared_->is_borrowed; }

  // The file's own bytes, through SQLite's descriptor. Closing one of ours would drop every lock
  // that this process holds on the file.
  std::uint64_t file_size() const;
  std::string file_bytes(std::uint64_t offset, std::size_t bytes) const;
  // Changes with the content, as of the last time that a transaction began.
  unsigned data_version() const;
  // In the place of two minutes. The request's clock may end a wait sooner.
  void wait_for_locks(double seconds) const { shared_->most_seconds_of_wait = seconds; }

  // Of a reader, which has nothing to commit and so cannot fail.
  void end_transaction() const noexcept;
  void execute(const std::string& statements) const;
  // The first column of the first row.
  std::int64_t integer(const std::string& query) const;
  const std::string& label() const { return shared_->label; }

 private:
  friend class Statement;
  struct Shared {
    std::string label;
    std::shared_ptr<Image> image;
    std::shared_ptr<void> image_vfs;
    std::unique_ptr<sqlite3, void (*)(sqlite3*)> handle{nullptr, nullptr};
    bool is_writer = false;
    bool is_borrowed = false;
    // Long enough for a builder to add a large game.
    double most_seconds_of_wait = 120;
    std::chrono::steady_clock::time_point waiting_since;
    // What stopped a wait, until SQLite has returned and it can be thrown.
    std::exception_ptr interruption;
  };

  Connection(const std::string& name, int flags, std::string label, const char* vfs = nullptr);
  Connection() = default;
  static int wait_for_lock(void* shared, int tries) noexcept;
  void distrust_content() const;
  // Throws DamagedFile or SystemError unless `code` means success.
  void check(int code) const;

  std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
};

class Statement {
 public:
  // Lets go of a statement's row, and so of the file's read lock, on every way out of a scope.
  class ResetOnExit {
   public:
    explicit ResetOnExit(Statement& statement) : statement_(statement) {}
    ResetOnExit(const ResetOnExit&) = delete;
    ResetOnExit& operator=(const ResetOnExit&) = delete;
    ~ResetOnExit() { statement_.reset(); }

   private:
    Statement& statement_;
  };

  Statement(Connection connection, const std::string& text);

  // Starts the statement anew with these parameters. Text and blobs are copied.
  template <class... Parameters>
  Statement& with(const Parameters&... parameters) {
    reset();
    bind_from(1, parameters...);
    return *this;
  }
  template <class... Parameters>
  void bind_from([[maybe_unused]] int index, const Parameters&... parameters) {
    (bind(index++, parameters), ...);
  }
  template <class... Parameters>
  void run(const Parameters&... parameters) {
    with(parameters...).step();
  }
  // Whether there is another row.
  bool step();

  // In the order of SQLite's own codes, which start at 1.
  enum class Type { integer = 1, real, text, blob, null };
  Type type(int column) const;
  bool is_null(int column) const { return type(column) == Type::null; }
  bool is_integer(int column) const { return type(column) == Type::integer; }
  // Throws DamagedFile for any other type.
  std::int64_t integer(int column) const;
  double real(int column) const;
  // Text or a blob; valid until the next step.
  std::string_view bytes(int column) const;

 private:
  void reset();
  void bind(int index, std::int64_t value);
  void bind(int index, int value) { bind(index, std::int64_t{value}); }
  void bind(int index, std::uint64_t value) { bind(index, static_cast<std::int64_t>(value)); }
  void bind(int index, double value);
  void bind(int index, std::string_view text);
  void bind(int index, Blob blob);
  void bind(int index, std::nullopt_t);
  template <class Value>
  void bind(int index, const std::optional<Value>& value) {
    value ? bind(index, *value) : bind(index, std::nullopt);
  }

  Connection connection_;
  std::unique_ptr<sqlite3_stmt, void (*)(sqlite3_stmt*)> handle_{nullptr, nullptr};
};

}  // namespace plybase
