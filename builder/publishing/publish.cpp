#include "builder/publishing/publish.h"

#include <unistd.h>

#include <algorithm>

#include "base/errors.h"
#include "schema/compression.h"
#include "schema/game_table.h"
#include "schema/open.h"

namespace plybase {
namespace {

namespace fs = std::filesystem;

// A file of blocks that was only appended to has nothing to gain from VACUUM, and much time to
// lose.
void vacuum_if_worthwhile(const Connection& database, const Path& file) {
  constexpr std::uint64_t always_vacuum_bytes = 16 << 20;
  if (fs::file_size(file) < always_vacuum_bytes || database.integer("PRAGMA freelist_count") > 0) {
    database.execute("VACUUM");
  }
}

bool is_among(const GameInfo& game, const std::vector<GameInfo>& games) {
  return std::ranges::any_of(
      games, [&](const GameInfo& one) { return one.rules->name() == game.rules->name(); });
}

// An empty file, such as mktemp makes, has nothing to lose.
bool is_vacant(const Path& path) {
  return !fs::exists(path) || (fs::is_regular_file(path) && fs::is_empty(path));
}

bool has_content_to_keep(const Path& output, const std::vector<GameInfo>& new_games) {
  if (is_vacant(output)) return false;
  const Connection old = open_database(output);
  return has_foreign_schema_objects(old) ||
         !std::ranges::all_of(read_games(old),
                              [&](const GameInfo& game) { return is_among(game, new_games); });
}

// Starting from a copy of the old file keeps the user's own tables, whatever they are.
void merge(const Path& output, const Path& new_games_file, const std::vector<GameInfo>& new_games,
           const Path& merged) {
  fs::remove(merged);
  fs::remove(merged.string() + "-journal");
  {
    // Its read lock keeps other programs from changing the file while it is copied.
    const Connection old = open_database(output);
    const File file(output, File::Mode::inspect);
    if (starts_like_zstd(file.read_at(0, 4))) {
      File(merged, File::Mode::write).write_at(0, unpack_database(file));
    } else {
      fs::copy_file(output, merged);
    }
  }
  const Connection database = Connection::for_writing(merged, label_of(output));
  database.execute("PRAGMA synchronous = OFF; PRAGMA journal_mode = DELETE");
  Statement(database, "ATTACH ? AS built").run(new_games_file.string());
  database.execute("BEGIN");
  for (const GameInfo& game : new_games) copy_game(database, "built", game);
  database.execute("COMMIT; DETACH built");
  vacuum_if_worthwhile(database, merged);
}

}  // namespace

void check_output(const Path& output) {
  // SQLite would apply these to the new file. One that is done with is empty or starts with zeros.
  for (const char* suffix : {"-wal", "-journal"}) {
    const Path journal = output.string() + suffix;
    if (is_vacant(journal) || File(journal, File::Mode::inspect).read_at(0, 1)[0] == 0) continue;
    throw SystemError(
        "{} holds another program's unfinished changes; close that program, or open the database "
        "once with sqlite3",
        label_of(journal));
  }
  if (is_vacant(output)) return;
  try {
    read_games(open_database(output));
  } catch (const SystemError& error) {
    throw SystemError("{}; it was left as it is, so remove it or choose another output",
                      error.what());
  }
  if (access(output.c_str(), W_OK) != 0) throw_system_error("write", output);
}

void publish(Workspace& workspace, const Path& output, bool compress) {
  const std::vector<GameInfo> new_games = read_games(workspace.database());
  Path finished = workspace.database_path();
  vacuum_if_worthwhile(workspace.database(), finished);
  workspace.close_database();

  // Builders take turns from here on, so each starts from the file that the last one left.
  const File folder(output.parent_path(), File::Mode::inspect);
  folder.lock(true);
  check_output(output);
  if (has_content_to_keep(output, new_games)) {
    finished = workspace.folder() / "merged.sqlite";
    merge(output, workspace.database_path(), new_games, finished);
  }
  if (compress) {
    if (fs::file_size(finished) > max_unpacked_bytes) {
      throw LimitError(
          "a .zst database holds up to 1 GiB, and this one is larger; packed games are "
          "compressed already, so write a plain .sqlite file");
    }
    const Path compressed = workspace.folder() / "games.sqlite.zst";
    compress_file(finished, compressed);
    finished = compressed;
  }
  replace_file(finished, output);
}

}  // namespace plybase
