#include "builder/output/merge.h"

#include <chrono>
#include <thread>

#include "base/units.h"
#include "schema/game_table.h"
#include "schema/open.h"

namespace plybase {
namespace {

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

}  // namespace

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

void merge_games(const Connection& database, const Path& source, const std::vector<GameInfo>& games,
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
  for (const GameInfo& game : games) {
    progress.update({fmt::format("{}: adding it to {}", game.rules->name(), database.label())});
    copy_game(database, "built", game);
  }
  database.execute("COMMIT");
  when_unlocked(database, progress, [&] { database.execute("DETACH built"); });
}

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

}  // namespace plybase
