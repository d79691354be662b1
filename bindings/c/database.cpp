#include "database.h"

#include <unistd.h>

#include "boundary.h"
#include "lookup/answer_json.h"

namespace plybase {
namespace {

// A connection must be neither used nor closed across a fork
// (https://sqlite.org/howtocorrupt.html).
void abandon_inherited_readers(plybase_db& db) {
  const pid_t process = getpid();
  if (std::exchange(db.process, process) == process) return;
  for (std::unique_ptr<Reader>& inherited : db.idle)
    [[maybe_unused]] const Reader* leaked = inherited.release();
  db.idle.clear();
}

std::unique_ptr<Reader> take_reader(plybase_db& db) {
  const std::scoped_lock lock(db.lock);
  abandon_inherited_readers(db);
  if (db.idle.empty()) return std::make_unique<Reader>(db.file, db.shipped);
  std::unique_ptr<Reader> reader = std::move(db.idle.back());
  db.idle.pop_back();
  return reader;
}

}  // namespace

Lease::Lease(plybase_db* db, const plybase_options* options)
    : db_(required(db, "db")),
      options_(options_of(options)),
      progress_(options_),
      clock_(options_.seconds),
      watch_([this] { progress_.repeat(); }),
      memory_bound_(options_.effort.resources.memory),
      reader_(take_reader(db_)) {
  reader_->set_effort(options_.effort);
}

Lease::~Lease() {
  reader_->release();
  const std::scoped_lock lock(db_.lock);
  try {
    db_.idle.push_back(std::move(reader_));
  } catch (const std::bad_alloc&) {
    reader_.reset();
  }
}

}  // namespace plybase

using namespace plybase;

plybase_status plybase_open(const char* path, plybase_db** db) {
  return plybase_open_with(path, nullptr, db);
}

plybase_status plybase_open_with(const char* path, const plybase_options* options,
                                 plybase_db** db) {
  return guarded([&] {
    plybase_db*& opened = required(db, "db");
    opened = nullptr;
    if (path != nullptr && *path == '\0') throw InputError("the path is empty");
    auto made = std::make_unique<plybase_db>();
    if (path == nullptr) made->shipped = shipped_folder();
    // Readers may be opened later, when the current folder has changed.
    made->file = std::make_shared<DatabaseFile>(path == nullptr ? made->shipped / "plybase.sqlite"
                                                                : std::filesystem::absolute(path));
    Lease(made.get(), options).reader().database();
    opened = made.release();
  });
}

void plybase_close(plybase_db* db) {
  if (db != nullptr) abandon_inherited_readers(*db);
  delete db;
}

plybase_status plybase_info_json(plybase_db* db, char** json) {
  return plybase_info_json_with(db, nullptr, json);
}

plybase_status plybase_info_json_with(plybase_db* db, const plybase_options* options, char** json) {
  return guarded([&] {
    char*& text = required(json, "json");
    const Lease lease(db, options);
    std::vector<const GameInfo*> games;
    for (const GameInfo& game : lease.reader().database().games()) games.push_back(&game);
    text = copy_of(info_json(lease.reader(), games));
  });
}
