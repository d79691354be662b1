#include "schema/sql.h"

#ifdef PLYBASE_HOST_SQLITE
#include <sqlite3ext.h>
SQLITE_EXTENSION_INIT3
#else
#include <sqlite3.h>
#endif

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <thread>

#include "base/request_clock.h"
#include "base/text.h"
#include "base/units.h"
#include "schema/image_vfs.h"

namespace plybase {
namespace {

sqlite3_file* file_of(sqlite3* handle) {
  sqlite3_file* file = nullptr;
  sqlite3_file_control(handle, "main", SQLITE_FCNTL_FILE_POINTER, &file);
  ensure(file != nullptr && file->pMethods != nullptr, "a connection has no file");
  return file;
}

}  // namespace

void tune_sqlite_for_program() {
#ifndef PLYBASE_HOST_SQLITE
  // Counting allocations takes one lock for all connections, which makes two threads slower than
  // one.
  sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
#endif
}

Connection::Connection(const std::string& name, int flags, std::string label, const char* vfs) {
  // A library takes its host's SQLite. An older one could not tell that a file has changed.
  constexpr int oldest_sqlite = 3'026'000;
  if (sqlite3_libversion_number() < oldest_sqlite)
    throw SystemError("this program has SQLite {}, and Plybase needs 3.26 or later",
                      sqlite3_libversion());
  shared_->label = std::move(label);
  shared_->is_writer = (flags & SQLITE_OPEN_CREATE) != 0;
  sqlite3* handle = nullptr;
  const int code = sqlite3_open_v2(name.c_str(), &handle, flags | SQLITE_OPEN_NOMUTEX, vfs);
  shared_->handle = {handle, [](sqlite3* open) { sqlite3_close_v2(open); }};
  check(code);
  sqlite3_busy_handler(handle, wait_for_lock, shared_.get());
}

int Connection::wait_for_lock(void* shared, int tries) noexcept {
  Shared& connection = *static_cast<Shared*>(shared);
  if (tries == 0) connection.waiting_since = std::chrono::steady_clock::now();
  try {
    check_clock();
  } catch (const OutOfTime&) {
    return 0;
  } catch (...) {
    connection.interruption = std::current_exception();
    return 0;
  }
  if (seconds_since(connection.waiting_since) >=
      std::min(connection.most_seconds_of_wait,
               RequestClock::current().stated_seconds().value_or(1e9)))
    return 0;
  std::this_thread::sleep_for(std::chrono::milliseconds(std::min(1 + 2 * tries, 25)));
  return 1;
}

// An absolute path is never taken for a URI or for ":memory:".
Connection Connection::for_reading(const std::filesystem::path& path, std::string label) {
  // Only a connection that may write can roll back what a killed writer left half done. SQLite
  // falls back to reading alone where the file allows no more.
  Connection connection(std::filesystem::absolute(path), SQLITE_OPEN_READWRITE, std::move(label));
  connection.distrust_content();
  return connection;
}

Connection Connection::for_reading_unlocked(const std::filesystem::path& path, std::string label) {
  std::string uri = "file:";
  for (const unsigned char byte : std::filesystem::absolute(path).string()) {
    uri += fmt::format("%{:02X}", byte);
  }
  Connection connection(uri + "?immutable=1", SQLITE_OPEN_READONLY | SQLITE_OPEN_URI,
                        std::move(label));
  connection.distrust_content();
  return connection;
}

Connection Connection::for_reading_image(std::shared_ptr<Image> image, std::string label) {
  const auto vfs = std::make_shared<ImageVfs>(image->bytes);
  sqlite3_vfs_register(vfs.get(), 0);
  const std::shared_ptr<void> registration(nullptr,
                                           [&](void*) { sqlite3_vfs_unregister(vfs.get()); });
  Connection connection("image", SQLITE_OPEN_READONLY, std::move(label), vfs->zName);
  connection.shared_->image = std::move(image);
  connection.shared_->image_vfs = vfs;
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
  connection.shared_->is_borrowed = true;
  connection.shared_->handle = {handle, [](sqlite3* /*not_ours*/) {}};
  return connection;
}

std::optional<Connection> Connection::image_twin() const {
  return shared_->image ? std::optional(for_reading_image(shared_->image, label())) : std::nullopt;
}

std::optional<Connection> Connection::twin() const {
  if (shared_->image) return image_twin();
  // With a write-ahead log, a read lock does not keep others from committing.
  if (integer("SELECT journal_mode = 'wal' FROM pragma_journal_mode") != 0) return std::nullopt;
  sqlite3* handle = shared_->handle.get();
  try {
    Connection other = for_reading(sqlite3_db_filename(handle, "main"), label());
    other.wait_for_locks(0);
    other.execute("BEGIN; PRAGMA main.schema_version");
    int has_moved = 1;
    sqlite3_file_control(handle, "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
    return has_moved == 0 ? std::optional(other) : std::nullopt;
  } catch (const SystemError&) {
    return std::nullopt;
  }
}

// After "Defense Against The Dark Arts", https://sqlite.org/security.html. The schema stays
// trusted, or SQLite would refuse a whole file for a function in a user's index; no connection of
// ours has a function with side effects, or runs a view or a trigger of the user's.
void Connection::distrust_content() const {
  sqlite3* handle = shared_->handle.get();
  check(sqlite3_db_config(handle, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr));
  // A SQLite that is too old to know of this trusts every schema.
  sqlite3_db_config(handle, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 1, nullptr);
  check(sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr));
  check(sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_FKEY, 0, nullptr));
  execute("PRAGMA cell_size_check = ON; PRAGMA mmap_size = 0");
  if (shared_->is_writer) return;
  sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, 16 << 20);
  execute("PRAGMA query_only = ON");
  // This makes SQLite pass over a user's object that it cannot parse, as from a newer SQLite.
  // Before 3.28 it cannot, and refuses such a file.
  sqlite3_db_config(handle, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, nullptr);
}

unsigned Connection::data_version() const {
  unsigned version = 0;
  sqlite3_file_control(shared_->handle.get(), "main", SQLITE_FCNTL_DATA_VERSION, &version);
  return version;
}

std::uint64_t Connection::file_size() const {
  sqlite3_file* file = file_of(shared_->handle.get());
  sqlite3_int64 size = 0;
  if (file->pMethods->xFileSize(file, &size) != SQLITE_OK)
    throw SystemError("cannot read {}", label());
  return size;
}

std::string Connection::file_bytes(std::uint64_t offset, std::size_t bytes) const {
  const std::uint64_t size = file_size();
  std::string content(std::min<std::uint64_t>(bytes, size - std::min(size, offset)), '\0');
  sqlite3_file* file = file_of(shared_->handle.get());
  if (!content.empty() &&
      file->pMethods->xRead(file, content.data(), static_cast<int>(content.size()),
                            static_cast<sqlite3_int64>(offset)) != SQLITE_OK) {
    throw SystemError("cannot read {}", label());
  }
  return content;
}

void Connection::check(int code) const {
  if (shared_->interruption) std::rethrow_exception(std::exchange(shared_->interruption, nullptr));
  if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE) return;
  sqlite3* handle = shared_->handle.get();
  const int kind = code & 0xFF;
  if (kind == SQLITE_NOMEM) throw std::bad_alloc();
  const std::string cause = printable(sqlite3_errmsg(handle));
  if (kind == SQLITE_BUSY) throw LockedFile("{} is locked by another program", label());
  if (kind == SQLITE_CORRUPT || kind == SQLITE_NOTADB) {
    throw DamagedFile("{} is damaged: {}", label(), cause);
  }
  if (!shared_->is_writer && (kind == SQLITE_ERROR || kind == SQLITE_TOOBIG)) {
    throw RefusedStatement("{} is damaged: {}", label(), cause);
  }
  if (sqlite3_extended_errcode(handle) == SQLITE_READONLY_ROLLBACK) {
    throw SystemError(
        "{} has another program's unfinished changes in a journal; open it once as a user who may "
        "write it",
        label());
  }
  const char* name = handle == nullptr ? nullptr : sqlite3_db_filename(handle, "main");
  if (!shared_->is_writer && (kind == SQLITE_READONLY || kind == SQLITE_CANTOPEN) &&
      name != nullptr && *name != 0) {
    throw NoRoomForLog(
        "{} has a write-ahead log, which SQLite cannot use in a read-only folder; copy the file "
        "with its -wal file to another",
        label());
  }
  const int system = kind == SQLITE_FULL ? ENOSPC : sqlite3_system_errno(handle);
  const bool system_knows =
      system != 0 && (kind == SQLITE_FULL || kind == SQLITE_IOERR || kind == SQLITE_CANTOPEN);
  throw SystemError("cannot {} {}: {}", shared_->is_writer ? "write" : "read", label(),
                    system_knows ? std::strerror(system) : cause);
}

void Connection::end_transaction() const noexcept {
  sqlite3_exec(shared_->handle.get(), "ROLLBACK", nullptr, nullptr, nullptr);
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
