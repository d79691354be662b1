#include "builder/storage/workspace.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "schema/class_store.h"
#include "schema/game_table.h"
#include "schema/hash.h"
#include "schema/open.h"
#include "schema/structure.h"

namespace plybase {
namespace {

void make_folder(const Path& folder, const Path& output) {
  if (mkdir(folder.c_str(), 0777) != 0 && errno != EEXIST) throw_system_error("write", output);
}

// The database is written without syncs. That is safe if the process dies, but after a power cut
// any part of it may be missing.
bool is_sound(const Connection& database) {
  check_identity(database);
  if (!structural_faults(database).empty()) return false;
  return std::ranges::all_of(read_games(database).known, [&](const GameInfo& game) {
    return is_whole(*open_store(database, game));
  });
}

}  // namespace

Path Workspace::folder_for(const Path& output, std::string_view job) {
  return Path(output.string() + ".checkpoints") / fmt::format("{:016x}", hash_bytes(job));
}

Workspace::Workspace(const Path& output, std::string_view job) : folder_(folder_for(output, job)) {
  const Path all_jobs = folder_.parent_path();
  const std::string label = label_of(output);
  if (access(output.parent_path().c_str(), W_OK) != 0) throw_system_error("write", output);
  {
    // Keeps a build that is just ending from removing the folders under us.
    const File parent(output.parent_path(), File::Mode::inspect);
    parent.lock(true);
    make_folder(all_jobs, output);
    is_new_ = !std::filesystem::exists(folder_);
    make_folder(folder_, output);
    if (!lock_.emplace(folder_, File::Mode::inspect).lock(false)) {
      throw SystemError("another process is already building the same games into {}", label);
    }
  }

  if (std::filesystem::exists(database_path())) {
    try {
      database_ = Connection::for_writing(database_path(), label_of(database_path()));
      if (!is_sound(*database_)) database_.reset();
    } catch (const DamagedFile&) {
      database_.reset();
    } catch (const UnsupportedFile&) {
      database_.reset();
    }
  }
  const bool needs_schema = !database_;
  if (needs_schema) {
    std::filesystem::remove(database_path());
    std::filesystem::remove(database_path().string() + "-journal");
    database_ = Connection::for_writing(database_path(), label_of(database_path()));
  }
  database_->execute("PRAGMA synchronous = OFF; PRAGMA cache_size = -8000");
  if (needs_schema) {
    choose_page_size(*database_);
    create_schema(*database_);
  }
  database_file_.emplace(database_path(), File::Mode::inspect);
}

int Workspace::note_ranks(int ranks) const {
  const Path note = folder_ / "most-ranks";
  const int before = std::filesystem::exists(note)
                         ? parse_integer(File(note, File::Mode::read).read_at(0, 16)).value_or(1)
                         : 1;
  if (ranks > before) File(note, File::Mode::write).write_at(0, std::to_string(ranks));
  return std::max(ranks, before);
}

void Workspace::remove() {
  database_.reset();
  std::filesystem::remove_all(folder_);
  const File parent(folder_.parent_path().parent_path(), File::Mode::inspect);
  parent.lock(true);
  // Fails, as it should, while other jobs have checkpoints there.
  rmdir(folder_.parent_path().c_str());
}

}  // namespace plybase
