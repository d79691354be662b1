#include "schema/open.h"

#include <algorithm>
#include <set>

#include "base/errors.h"
#include "base/text.h"
#include "schema/compression.h"
#include "schema/format.h"

namespace plybase {
namespace {

constexpr std::size_t header_bytes = 100;
constexpr std::string_view sqlite_magic{"SQLite format 3\0", 16};

void check_format(std::uint64_t application, std::uint64_t version, const std::string& label) {
  if (application != application_id) {
    throw UnsupportedFile("{} is another program's SQLite file, not a Plybase database", label);
  }
  if (version > format_version) {
    throw UnsupportedFile("{} has format version {}, newer than this program's {}; upgrade Plybase",
                          label, version, format_version);
  }
  if (version == 0) throw DamagedFile("{} is damaged: it has no format version", label);
}

// Returns the size that the whole file must have. https://sqlite.org/fileformat2.html has the
// offsets.
std::uint64_t check_header(std::string_view header, const std::string& label) {
  if (header.empty()) throw UnsupportedFile("{} is empty, not a Plybase database", label);
  if (!sqlite_magic.starts_with(header.substr(0, sqlite_magic.size()))) {
    throw UnsupportedFile("{} is not a Plybase database", label);
  }
  if (header.size() < header_bytes) throw DamagedFile("{} is damaged: it is cut short", label);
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

// Each statement of schema.sql, as SQLite records it.
std::vector<std::string_view> our_statements() {
  std::vector<std::string_view> statements;
  const std::string_view text = schema_text();
  for (auto at = text.find("\nCREATE "); at != std::string_view::npos;
       at = text.find("\nCREATE ", at + 1)) {
    statements.push_back(text.substr(at + 1, text.find(';', at) - at - 1));
  }
  return statements;
}

std::set<std::string, std::less<>> statements_in(const Connection& connection) {
  std::set<std::string, std::less<>> found;
  Statement rows(connection, "SELECT sql FROM main.sqlite_master WHERE sql IS NOT NULL");
  while (rows.step()) found.emplace(rows.bytes(0));
  return found;
}

}  // namespace

std::string unpack_database(const File& file) {
  const std::string label = label_of(file.path());
  const std::uint64_t stated = check_header(unpack_file(file, header_bytes), label);
  if (stated > max_unpacked_bytes) {
    throw UnsupportedFile("{} unpacks to {} bytes, past the limit of 1 GiB; unpack it with zstd -d",
                          label, with_commas(stated));
  }
  std::string image = unpack_file(file, stated + 1);
  check_whole(image.size(), stated, label);
  if (image.size() > stated) {
    throw DamagedFile("{} is damaged: it unpacks past its stated size of {} bytes", label,
                      with_commas(stated));
  }
  return image;
}

Connection open_database(const Path& path) {
  const std::string label = label_of(path);
  std::string image;
  // Closing any descriptor of a file drops SQLite's locks on it, so ours goes first.
  {
    const File file(path, File::Mode::inspect);
    if (!file.is_regular()) {
      throw UnsupportedFile("{} is {}, not a Plybase database", label,
                            std::filesystem::is_directory(path) ? "a folder" : "a pipe or device");
    }
    const std::string header = file.read_at(0, header_bytes);
    if (starts_like_zstd(header)) {
      image = unpack_database(file);
    } else {
      check_whole(file.size(), check_header(header, label), label);
    }
  }
  Connection connection = image.empty() ? Connection::for_reading(path, label)
                                        : Connection::for_reading_image(std::move(image), label);
  connection.execute("BEGIN");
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
  for (const std::string_view statement : our_statements()) {
    if (found.contains(statement) || (!with_views && statement.starts_with("CREATE VIEW"))) {
      continue;
    }
    const std::vector<std::string> words = words_of(statement, " \n");
    const std::size_t kind = words[1] == "UNIQUE" ? 2 : 1;
    altered.push_back(fmt::format("the {} {}", fold(words[kind]), words[kind + 1]));
  }
  return altered;
}

bool has_foreign_schema_objects(const Connection& connection) {
  const std::vector<std::string_view> ours = our_statements();
  return std::ranges::any_of(statements_in(connection), [&](const std::string& statement) {
    return std::ranges::find(ours, statement) == ours.end();
  });
}

bool holds_database(const Path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return false;
  const File file(path, File::Mode::inspect);
  const std::string head = file.read_at(0, sqlite_magic.size());
  return head == sqlite_magic || starts_like_zstd(head);
}

}  // namespace plybase
