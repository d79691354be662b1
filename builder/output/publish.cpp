#include "builder/output/publish.h"

#include <unistd.h>

#include <algorithm>
#include <thread>

#include "base/errors.h"
#include "base/units.h"
#include "schema/class_store.h"
#include "schema/compression.h"
#include "schema/game_table.h"
#include "schema/graph_store.h"
#include "schema/open.h"
#include "schema/rules_table.h"
#include "schema/structure.h"

namespace plybase {
namespace {

namespace fs = std::filesystem;

// A writer that waits for readers keeps new readers out (https://sqlite.org/lockingv3.html), so it
// waits in short spells and lets go between them.
template <class Action>
void when_unlocked(const Connection& database, Progress& progress, Action action) {
  database.wait_for_locks(0.5);
  for (int tries = 0;; ++tries) {
    try {
      return action();
    } catch (const LockedFile&) {
      if (tries == 1)
        progress.note(
            fmt::format("waiting for another program to finish with {}", database.label()));
      std::this_thread::sleep_for(std::chrono::milliseconds(150));
    }
  }
}

// Throws SystemError if something that the user added would make merge_games() fail.
void check_can_merge(const Connection& database) {
  try {
    check_can_copy(database);
  } catch (const DamagedFile& error) {
    // The file has passed as a reader's, so this is an object that only a writer must understand.
    const std::string_view cause = error.what();
    throw SystemError("cannot write {}: this SQLite cannot keep up an object in it{}",
                      database.label(), cause.substr(cause.find(':', database.label().size())));
  }
}

// In one transaction, for which it waits as long as others hold the file. The user's triggers do
// not fire, and no row of the user's changes. An empty database becomes a Plybase file.
void merge_games(const Connection& database, const Path& source, const GameList& games,
                 Progress& progress) {
  when_unlocked(database, progress, [&] {
    if (database.file_size() == 0) choose_page_size(database);
    // Zeroing the pages of a replaced game would only cost time.
    database.execute(
        "PRAGMA main.secure_delete = OFF; PRAGMA main.cache_size = -32000; PRAGMA temp_store = "
        "MEMORY");
    Statement(database, "ATTACH ? AS built").run(source.string());
  });
  // With two databases that are synced, SQLite would keep a journal of journals.
  when_unlocked(database, progress,
                [&] { database.execute("PRAGMA built.synchronous = OFF; BEGIN EXCLUSIVE"); });

  if (database.integer("SELECT count(*) FROM main.sqlite_master") == 0 &&
      database.integer("PRAGMA main.application_id") == 0) {
    create_schema(database);
  }
  check_identity(database);
  for (const GameInfo& game : games.known) {
    progress.update({fmt::format("{}: adding it to {}", game.rules->name(), database.label())});
    copy_game(database, "built", game);
  }
  for (const GraphInfo& graph : games.graphs) {
    progress.update({fmt::format("{}: adding it to {}", graph.name, database.label())});
    copy_graph(database, "built", graph);
  }
  database.execute("COMMIT");
  when_unlocked(database, progress, [&] { database.execute("DETACH built"); });
}

// Tells how to shrink a file in which much room is free.
void note_free_space(const Connection& database, Progress& progress) {
  when_unlocked(database, progress, [&] {
    const std::uint64_t free_bytes =
        database.integer("PRAGMA freelist_count") * database.integer("PRAGMA page_size");
    if (free_bytes < 1 << 20 || free_bytes < database.file_size() / 4) return;
    progress.note(
        fmt::format("{} of {} are free for later games; SQLite's VACUUM would give them back",
                    byte_size(free_bytes), database.label()));
  });
}

// An empty file, such as mktemp makes, has nothing to lose.
bool is_vacant(const Path& path) {
  return !fs::exists(path) || (fs::is_regular_file(path) && fs::is_empty(path));
}

bool will_be_compressed(const Output& output) {
  return is_vacant(output.path) ? output.wants_compression : is_compressed(output.path);
}

// SQLite would apply the journal of a database that is gone to the new one. A journal that is done
// with is empty or starts with zeros.
void refuse_orphaned_journal(const Path& output) {
  for (const char* suffix : {"-wal", "-journal"}) {
    const Path journal = output.string() + suffix;
    if (is_vacant(journal) || File(journal, File::Mode::inspect).read_at(0, 1)[0] == 0) continue;
    throw SystemError(
        "{} holds changes to a database that is not there; put that back, or choose another output",
        label_of(journal));
  }
}

// VACUUM may renumber a user's rows, so it is only for files that hold nothing of the user's. A
// large file of blocks that was only appended to has nothing to gain from it.
void compact_if_small(const Connection& database, const Path& file) {
  constexpr std::uint64_t small_bytes = 16 << 20;
  if (fs::file_size(file) < small_bytes && !has_foreign_schema_objects(database)) {
    database.execute("PRAGMA temp_store = MEMORY; VACUUM");
  }
}

bool holds_only(const Connection& old, const GameList& new_games) {
  const auto is_replaced = [&](const GameInfo& game) {
    return std::ranges::any_of(new_games.known, [&](const GameInfo& one) {
      return one.rules->identity() == game.rules->identity();
    });
  };
  const GameList games = read_games(old);
  return !has_foreign_schema_objects(old) && games.unknown.empty() && games.graphs.empty() &&
         std::ranges::all_of(games.known, is_replaced);
}

void publish_compressed(const Path& built, const GameList& games, const Path& output,
                        Progress& progress) {
  // Builders take turns from here on, so each starts from the file that the last one left.
  const File folder(output.parent_path(), File::Mode::inspect);
  folder.lock(true);
  Path whole = built;
  if (!is_vacant(output) && !holds_only(open_database(output), games)) {
    whole = built.parent_path() / "merged.sqlite";
    for (const char* suffix : {"", "-journal", "-wal", "-shm"}) fs::remove(whole.string() + suffix);
    File(whole, File::Mode::write).write_at(0, unpack_database(output));
    const Connection merged = Connection::for_writing(whole, label_of(output));
    merged.execute("PRAGMA synchronous = OFF");
    merge_games(merged, built, games, progress);
    compact_if_small(merged, whole);
  }
  if (fs::file_size(whole) > max_unpacked_bytes) {
    throw LimitError(
        "a .zst database holds up to 1 GiB, and this one would be larger; nothing is lost: {} is "
        "the finished database, uncompressed, so move it to a .sqlite name",
        label_of(whole));
  }
  const Path compressed = built.parent_path() / "games.sqlite.zst";
  compress_file(whole, compressed);
  replace_file(compressed, output);
}

// Damage that a new build of the game mends.
class DamagedGame : public SystemError {
 public:
  using SystemError::SystemError;
};

void check_what_stays(const Connection& old, const std::vector<SharedRules>& new_games,
                      const std::vector<std::string>& new_graphs, Progress& progress) {
  const GameList games = read_games(old);
  for (const SharedRules& game : new_games) check_can_define(old, *game);
  if (!new_graphs.empty()) check_can_take_graphs(old);
  progress.update({"checking " + old.label()});
  if (const std::vector<std::string> faults = structural_faults(old); !faults.empty())
    throw DamagedFile("{} is damaged: {}", old.label(), faults[0]);
  for (const GameInfo& game : games.known) {
    if (std::ranges::count(new_games, game.rules->name(), &Rules::name) != 0) continue;
    if (!is_whole(*open_store(old, game))) {
      throw DamagedGame("{} is damaged: {} does not match its digest", old.label(),
                        game.rules->name());
    }
  }
  for (const GraphInfo& graph : games.graphs) {
    if (std::ranges::count(new_graphs, graph.name) == 0 && !GraphStore(old, graph).is_whole())
      throw DamagedGame("{} is damaged: {} does not match its digest", old.label(), graph.name);
  }
}

}  // namespace

void check_output(const Output& output, const std::vector<SharedRules>& games,
                  const std::vector<SharedGraphRules>& graph_games,
                  const std::vector<std::string>& graphs, Progress& progress) {
  const Path& path = output.path;
  if (!fs::exists(path)) return refuse_orphaned_journal(path);
  try {
    if (!is_vacant(path)) check_what_stays(open_database(path), games, graphs, progress);
    for (const SharedGraphRules& game :
         is_vacant(path) ? std::vector<SharedGraphRules>() : graph_games)
      check_can_store(open_database(path), {.name = game->name(), .rules_text = game->identity()});
    if (access(path.c_str(), W_OK) != 0) throw_system_error("write", path);
    if (will_be_compressed(output) && !can_keep_owner(path)) {
      throw SystemError(
          "{} is compressed and must be written anew, and this user cannot keep its owner and "
          "group",
          label_of(path));
    }
    if (is_vacant(path)) return;
    check_can_merge(is_compressed(path) ? open_database(path)
                                        : Connection::for_writing(path, label_of(path)));
  } catch (const DamagedGame& error) {
    throw SystemError("{}; it was left as it is, so name that game too, which replaces it",
                      error.what());
  } catch (const SystemError& error) {
    throw SystemError("{}; it was left as it is, so choose another output", error.what());
  }
}

void publish(Workspace& workspace, const Output& output, Progress& progress) {
  const GameList games = read_games(workspace.database());
  const Path built = workspace.database_path();
  const bool compresses = will_be_compressed(output);
  const bool is_absent = !fs::exists(output.path);
  // Graphs are written in their order, and have nothing to gain.
  if (compresses || (is_absent && !games.known.empty()))
    compact_if_small(workspace.database(), built);
  workspace.close_database();
  if (compresses) return publish_compressed(built, games, output.path, progress);
  if (is_absent) {
    refuse_orphaned_journal(output.path);
    if (move_if_absent(built, output.path)) return;
  }
  const Connection database = Connection::for_writing(output.path, label_of(output.path));
  merge_games(database, built, games, progress);
  note_free_space(database, progress);
}

}  // namespace plybase
