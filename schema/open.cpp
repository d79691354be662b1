#include "schema/open.h"

#include <algorithm>
#include <set>

#include "base/errors.h"
#include "base/text.h"
#include "schema/compression.h"
#include "schema/format.h"
#include "schema/rules_table.h"

namespace plybase {
namespace {

// https://sqlite.org/fileformat2.html describes the header.
constexpr std::size_t header_bytes = 100;
constexpr std::size_t log_version_offset = 18;
constexpr std::string_view sqlite_magic{"SQLite format 3\0", 16};

void check_format(std::uint64_t application, std::uint64_t version, const std::string& label) {
  if (application != application_id) {
    throw UnsupportedFile("{} is another program's SQLite file, not a Plybase database", label);
  }
  if (version > graph_format) {
    throw UnsupportedFile("{} has format version {}, newer than this program's {}; upgrade Plybase",
                          label, version, graph_format);
  }
  if (version == 0) throw DamagedFile("{} is damaged: it has no format version", label);
}

void check_magic(std::string_view header, const std::string& label) {
  if (header.empty()) throw UnsupportedFile("{} is empty, not a Plybase database", label);
  if (!sqlite_magic.starts_with(header.substr(0, sqlite_magic.size()))) {
    throw UnsupportedFile("{} is not a Plybase database", label);
  }
  if (header.size() < header_bytes) throw DamagedFile("{} is damaged: it is cut short", label);
}

bool has_log(std::string_view header) {
  return header[log_version_offset] == 2;
}

// Returns the size that the whole file must have.
std::uint64_t check_header(std::string_view header, const std::string& label) {
  check_magic(header, label);
  const auto field = [&](std::size_t offset, std::size_t bytes) {
    return big_endian(header.substr(offset, bytes));
  };
  check_format(field(68, 4), field(60, 4), label);
  const std::uint64_t page_bytes = field(16, 2) == 1 ? 65536 : field(16, 2);
  return page_bytes * field(28, 4);
}

void check_whole(std::uint64_t size, std::uint64_t stated, const std::string& label) {
  if (size >= stated) return;
  throw DamagedFile("{} is damaged: it is cut short, at {} of {} bytes", label, with_commas(size),
                    with_commas(stated));
}

// As SQLite records them.
std::vector<std::string_view> statements_of(std::string_view text) {
  std::vector<std::string_view> statements;
  for (auto at = text.find("\nCREATE "); at != std::string_view::npos;
       at = text.find("\nCREATE ", at + 1)) {
    statements.push_back(text.substr(at + 1, text.find(';', at) - at - 1));
  }
  return statements;
}

bool is_view(std::string_view statement) {
  return statement.starts_with("CREATE VIEW");
}

// Its kind and its name.
std::pair<std::string, std::string> object_of(std::string_view statement) {
  const std::vector<std::string> words = words_of(statement, " \n");
  const std::size_t kind = words[1] == "UNIQUE" ? 2 : 1;
  return {fold(words[kind]), words[kind + 1]};
}

std::vector<std::string_view> our_statements(const Connection& connection) {
  std::vector<std::string_view> statements = statements_of(schema_text());
  if (format_version(connection) == first_format) return statements;
  std::erase_if(statements, is_view);
  std::ranges::copy(statements_of(graph_schema_text()), std::back_inserter(statements));
  return statements;
}

std::set<std::string, std::less<>> statements_in(const Connection& connection) {
  std::set<std::string, std::less<>> found;
  Statement rows(connection, "SELECT sql FROM main.sqlite_master WHERE sql IS NOT NULL");
  while (rows.step()) found.emplace(rows.bytes(0));
  return found;
}

// The file as it is, which SQLite has not yet looked into.
Connection open_file(const Path& path) {
  std::error_code failure;
  const auto status = std::filesystem::status(path, failure);
  if (failure) throw SystemError("cannot open {}: {}", label_of(path), failure.message());
  if (!is_regular_file(status)) {
    throw UnsupportedFile("{} is {}, not a Plybase database", label_of(path),
                          is_directory(status) ? "a folder" : "a pipe or device");
  }
  return Connection::for_reading(path, label_of(path));
}

bool has_changes_in_log(const Path& path) {
  std::error_code missing;
  const auto size = std::filesystem::file_size(resolve_links(path).string() + "-wal", missing);
  return !missing && size > 0;
}

// Only under a read lock do the header and the size belong together.
void begin_whole(const Connection& connection, const Path& path) {
  const auto check_size = [&] {
    const std::string header = connection.file_bytes(0, header_bytes);
    check_magic(header, connection.label());
    if (has_log(header) && has_changes_in_log(path)) return;
    check_whole(connection.file_size(), check_header(header, connection.label()),
                connection.label());
  };
  try {
    connection.execute("BEGIN; PRAGMA main.schema_version");
  } catch (const DamagedFile&) {
    check_size();
    throw;
  }
  check_size();
}

std::string unpack_image(const Connection& file, MemoryClaim& claim) {
  const std::string& label = file.label();
  const std::uint64_t stated = check_header(unpack_file(file, header_bytes), label);
  if (stated > max_unpacked_bytes) {
    throw UnsupportedFile("{} unpacks to {} bytes, past the limit of 1 GiB; unpack it with zstd -d",
                          label, with_commas(stated));
  }
  claim.require(stated, "unpacking " + label, {"unpack it with zstd -d"});
  std::string image = unpack_file(file, stated + 1);
  check_whole(image.size(), stated, label);
  if (image.size() > stated) {
    throw DamagedFile("{} is damaged: it unpacks past its stated size of {} bytes", label,
                      with_commas(stated));
  }
  return image;
}

}  // namespace

bool is_compressed(const Path& path) {
  return starts_like_zstd(open_file(path).file_bytes(0, header_bytes));
}

std::string unpack_database(const Path& path) {
  MemoryClaim claim;
  return unpack_image(open_file(path), claim);
}

Connection open_database(const Path& path) {
  Connection connection = open_file(path);
  const std::string header = connection.file_bytes(0, header_bytes);
  if (starts_like_zstd(header)) {
    auto image = std::make_shared<Image>();
    std::string& bytes = image->bytes = unpack_image(connection, image->claim);
    // SQLite opens no image that asks for a write-ahead log.
    if (has_log(bytes)) bytes[log_version_offset] = bytes[log_version_offset + 1] = 1;
    connection = Connection::for_reading_image(std::move(image), connection.label());
    connection.execute("BEGIN");
  } else {
    check_magic(header, connection.label());
    try {
      begin_whole(connection, path);
    } catch (const NoRoomForLog&) {
      if (has_changes_in_log(path)) throw;
      connection = Connection::for_reading_unlocked(path, connection.label());
      begin_whole(connection, path);
    }
  }
  check_identity(connection);
  return connection;
}

void check_identity(const Connection& connection) {
  check_format(connection.integer("PRAGMA main.application_id"),
               connection.integer("PRAGMA main.user_version"), connection.label());
  const std::vector<std::string> altered = altered_schema_objects(connection, false);
  if (!altered.empty()) {
    throw DamagedFile("{} is damaged: {} is missing or altered", connection.label(), altered[0]);
  }
}

std::vector<std::string> altered_schema_objects(const Connection& connection, bool with_views) {
  const auto found = statements_in(connection);
  std::vector<std::string> altered;
  for (const std::string_view statement : our_statements(connection)) {
    if (found.contains(statement) || (!with_views && is_view(statement))) {
      continue;
    }
    const auto [kind, name] = object_of(statement);
    altered.push_back(fmt::format("the {} {}", kind, name));
  }
  return altered;
}

bool has_foreign_schema_objects(const Connection& connection) {
  const std::vector<std::string_view> ours = our_statements(connection);
  return std::ranges::any_of(statements_in(connection), [&](const std::string& statement) {
    return std::ranges::find(ours, statement) == ours.end() && statement != rules_table_statement;
  });
}

int format_version(const Connection& connection) {
  return static_cast<int>(connection.integer("PRAGMA main.user_version"));
}

void check_can_take_graphs(const Connection& connection) {
  if (format_version(connection) != first_format) return;
  const std::vector<std::string_view> ours = our_statements(connection);
  Statement named(connection,
                  "SELECT sql FROM main.sqlite_master WHERE lower(name) = ? AND type <> 'trigger'");
  for (const std::string_view statement : statements_of(graph_schema_text())) {
    const std::string name = object_of(statement).second;
    if (!named.with(name).step() || std::ranges::count(ours, named.bytes(0)) != 0) continue;
    throw SystemError("{} has a {} that is not Plybase's, and a graph needs that name",
                      connection.label(), name);
  }
}

void upgrade_for_graphs(const Connection& connection) {
  if (format_version(connection) != first_format) return;
  check_can_take_graphs(connection);
  // A user's triggers on the views would go with those.
  std::string triggers;
  for (Statement rows(
           connection,
           "SELECT sql FROM main.sqlite_master WHERE type = 'trigger' AND lower(tbl_name) "
           "IN ('games', 'positions', 'moves')");
       rows.step();)
    triggers += fmt::format("{};\n", rows.bytes(0));
  connection.execute(fmt::format(
      "SAVEPOINT upgrade; DROP VIEW IF EXISTS main.games; DROP VIEW IF EXISTS main.positions; DROP "
      "VIEW IF EXISTS main.moves; {} {} PRAGMA main.user_version = {}; RELEASE upgrade",
      graph_schema_text(), triggers, graph_format));
}

bool holds_database(const Path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return false;
  const File file(path, File::Mode::inspect);
  const std::string head = file.read_at(0, sqlite_magic.size());
  return head == sqlite_magic || starts_like_zstd(head);
}

}  // namespace plybase
