#include "schema/sql.h"

#ifdef PLYBASE_HOST_SQLITE
#include <sqlite3ext.h>
SQLITE_EXTENSION_INIT3
#else
#include <sqlite3.h>
#endif

#include <cerrno>
#include <cstring>

#include "base/errors.h"
#include "base/text.h"

namespace plybase {

Connection::Connection(const std::string& name, int flags, std::string label) {
#ifndef PLYBASE_HOST_SQLITE
  // Counting allocations takes one lock for all connections, which makes two threads slower than
  // one.
  [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
#endif
  shared_->label = std::move(label);
  shared_->is_writer = (flags & SQLITE_OPEN_CREATE) != 0;
  sqlite3* handle = nullptr;
  const int code = sqlite3_open_v2(name.c_str(), &handle, flags | SQLITE_OPEN_NOMUTEX, nullptr);
  shared_->handle = {handle, [](sqlite3* open) { sqlite3_close_v2(open); }};
  check(code);
  sqlite3_busy_timeout(handle, 5000);
}

// An absolute path is never taken for a URI or for ":memory:".
Connection Connection::for_reading(const std::filesystem::path& path, std::string label) {
  Connection connection(std::filesystem::absolute(path), SQLITE_OPEN_READONLY, std::move(label));
  connection.distrust_content();
  return connection;
}

Connection Connection::for_reading_image(std::string image, std::string label) {
  return over_image(std::make_shared<std::string>(std::move(image)), std::move(label));
}

Connection Connection::over_image(std::shared_ptr<std::string> image, std::string label) {
  Connection connection(":memory:", SQLITE_OPEN_READWRITE, std::move(label));
  std::string& kept = *(connection.shared_->image = std::move(image));
  connection.check(sqlite3_deserialize(
      connection.shared_->handle.get(), "main", reinterpret_cast<unsigned char*>(kept.data()),
      std::ssize(kept), std::ssize(kept), SQLITE_DESERIALIZE_READONLY));
  connection.distrust_content();
  return connection;
}

Connection Connection::for_writing(const std::filesystem::path& path, std::string label) {
  Connection connection(std::filesystem::absolute(path), SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE,
                        std::move(label));
  connection.distrust_content();
  return connection;
}

Connection Connection::scratch() {
  Connection connection("", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, "a temporary file");
  connection.execute("PRAGMA temp_store = FILE; PRAGMA journal_mode = OFF");
  return connection;
}

Connection Connection::borrowed(sqlite3* handle, std::string label) {
  Connection connection;
  connection.shared_->label = std::move(label);
  connection.shared_->handle = {handle, [](sqlite3* /*not_ours*/) {}};
  return connection;
}

std::optional<Connection> Connection::twin() const {
  if (shared_->image) return over_image(shared_->image, label());
  // With a write-ahead log, a read lock does not keep others from committing.
  if (integer("SELECT journal_mode = 'wal' FROM pragma_journal_mode") != 0) return std::nullopt;
  sqlite3* handle = shared_->handle.get();
  try {
    Connection other = for_reading(sqlite3_db_filename(handle, "main"), label());
    other.execute("BEGIN; PRAGMA main.schema_version");
    int has_moved = 1;
    sqlite3_file_control(handle, "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
    return has_moved == 0 ? std::optional(other) : std::nullopt;
  } catch (const SystemError&) {
    return std::nullopt;
  }
}

// After "Defense Against The Dark Arts", https://sqlite.org/security.html.
void Connection::distrust_content() const {
  sqlite3* handle = shared_->handle.get();
  check(sqlite3_db_config(handle, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr));
  check(sqlite3_db_config(handle, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr));
  check(sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr));
  // A writer may be copying a user's own tables, whose values can be of any size.
  if (!shared_->is_writer) sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, 16 << 20);
  execute("PRAGMA cell_size_check = ON; PRAGMA mmap_size = 0");
}

void Connection::check(int code) const {
  if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE) return;
  sqlite3* handle = shared_->handle.get();
  const int kind = code & 0xFF;
  if (kind == SQLITE_NOMEM) throw std::bad_alloc();
  const std::string cause = printable(sqlite3_errmsg(handle));
  if (kind == SQLITE_CORRUPT || kind == SQLITE_NOTADB ||
      (!shared_->is_writer && (kind == SQLITE_ERROR || kind == SQLITE_TOOBIG))) {
    throw DamagedFile("{} is damaged: {}", label(), cause);
  }
  if (kind == SQLITE_READONLY && !shared_->is_writer) {
    throw SystemError(
        "{} has another program's unfinished changes in a journal; open it once with sqlite3",
        label());
  }
  const int system = kind == SQLITE_FULL ? ENOSPC : sqlite3_system_errno(handle);
  const bool system_knows =
      system != 0 && (kind == SQLITE_FULL || kind == SQLITE_IOERR || kind == SQLITE_CANTOPEN);
  throw SystemError("cannot {} {}: {}", shared_->is_writer ? "write" : "read", label(),
                    system_knows ? std::strerror(system) : cause);
}

void Connection::execute(const std::string& statements) const {
  check(sqlite3_exec(shared_->handle.get(), statements.c_str(), nullptr, nullptr, nullptr));
}

std::int64_t Connection::integer(const std::string& query) const {
  Statement statement(*this, query);
  return statement.step() ? statement.integer(0) : 0;
}

Statement::Statement(Connection connection, const std::string& text)
    : connection_(std::move(connection)) {
  sqlite3_stmt* handle = nullptr;
  connection_.check(
      sqlite3_prepare_v2(connection_.shared_->handle.get(), text.c_str(), -1, &handle, nullptr));
  handle_ = {handle, [](sqlite3_stmt* prepared) { sqlite3_finalize(prepared); }};
}

bool Statement::step() {
  const int code = sqlite3_step(handle_.get());
  connection_.check(code);
  return code == SQLITE_ROW;
}

void Statement::reset() {
  sqlite3_reset(handle_.get());
}

Statement::Type Statement::type(int column) const {
  return static_cast<Type>(sqlite3_column_type(handle_.get(), column));
}

std::int64_t Statement::integer(int column) const {
  // SQLite would read 0.5 or 'x' as 0, and so hide that the value was changed.
  if (!is_integer(column)) {
    throw DamagedFile("{} is damaged: {} is not an integer", connection_.label(),
                      sqlite3_column_name(handle_.get(), column));
  }
  return sqlite3_column_int64(handle_.get(), column);
}

double Statement::real(int column) const {
  return sqlite3_column_double(handle_.get(), column);
}

std::string_view Statement::bytes(int column) const {
  const auto* data = static_cast<const char*>(sqlite3_column_blob(handle_.get(), column));
  if (data == nullptr) return "";
  return {data, static_cast<std::size_t>(sqlite3_column_bytes(handle_.get(), column))};
}

void Statement::bind(int index, std::int64_t value) {
  connection_.check(sqlite3_bind_int64(handle_.get(), index, value));
}

void Statement::bind(int index, double value) {
  connection_.check(sqlite3_bind_double(handle_.get(), index, value));
}

void Statement::bind(int index, std::string_view text) {
  connection_.check(sqlite3_bind_text64(handle_.get(), index, text.data(), text.size(),
                                        SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Statement::bind(int index, Blob blob) {
  connection_.check(sqlite3_bind_blob64(handle_.get(), index, blob.bytes.data(), blob.bytes.size(),
                                        SQLITE_TRANSIENT));
}

void Statement::bind(int index, std::nullopt_t /*null*/) {
  connection_.check(sqlite3_bind_null(handle_.get(), index));
}

}  // namespace plybase
