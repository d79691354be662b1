// Telling a whole Plybase file from anything else, before any of its content is used.
#pragma once

#include <string>
#include <vector>

#include "base/files.h"
#include "schema/sql.h"

namespace plybase {

// Opens a plain or compressed database read-only, in one read transaction that lasts until it is
// committed or the connection closes. Throws UnsupportedFile, DamagedFile or SystemError.
Connection open_database(const Path& path);

bool is_compressed(const Path& path);
// The content of a compressed database, checked as far as its header goes.
std::string unpack_database(const Path& path);

// Throws unless the connection is to a Plybase file whose tables are those of schema.sql.
void check_identity(const Connection& connection);

// The names of our tables, indexes and views that are missing or not as in schema.sql.
std::vector<std::string> altered_schema_objects(const Connection& connection, bool with_views);

// Whether the file has tables, views, indexes or triggers that a user added.
bool has_foreign_schema_objects(const Connection& connection);

int format_version(const Connection& connection);
// Throws SystemError if something of the user's has a name that format 2 needs.
void check_can_take_graphs(const Connection& connection);
// To format 2, unless it has that. It changes no row.
void upgrade_for_graphs(const Connection& connection);

// Whether the path holds a SQLite file of any kind, plain or compressed.
bool holds_database(const Path& path);

}  // namespace plybase
