#include "database.h"

#include <unistd.h>

#include "boundary.h"
#include "lookup/answer_json.h"
#include "schema/open.h"

namespace plybase {
namespace {

std::unique_ptr<Reader> take_reader(plybase_db& db) {
  {
    const std::scoped_lock lock(db.lock);
    if (db.process != getpid()) {
      db.process = getpid();
      // A connection must be neither used nor closed across a fork
      // (https://sqlite.org/howtocorrupt.html).
      for (std::unique_ptr<Reader>& inherited : db.idle)
        [[maybe_unused]] const Reader* leaked = inherited.release();
      db.idle.clear();
    }
    if (!db.idle.empty()) {
      std::unique_ptr<Reader> reader = std::move(db.idle.back());
      db.idle.pop_back();
      return reader;
    }
  }
  return db.image ? std::make_unique<Reader>(db.image->image_twin().value())
                  : std::make_unique<Reader>(db.path, db.shipped);
}

}  // namespace

Lease::Lease(plybase_db* db, const plybase_options* options)
    : db_(required(db, "db")),
      options_(options_of(options)),
      progress_(options_),
      reader_(take_reader(db_)) {
  Effort effort = options_.effort;
  effort.while_solving = [this](double /*seconds*/) { progress_.repeat(); };
  reader_->set_effort(effort);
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
  return guarded([&] {
    plybase_db*& opened = required(db, "db");
    opened = nullptr;
    if (path != nullptr && *path == '\0') throw InputError("the path is empty");
    auto made = std::make_unique<plybase_db>();
    if (path == nullptr) made->shipped = shipped_folder();
    // Readers may be opened later, when the current folder has changed.
    made->path =
        path == nullptr ? made->shipped / "plybase.sqlite" : std::filesystem::absolute(path);
    made->image = Lease(made.get(), nullptr).reader().database().connection().image_twin();
    opened = made.release();
  });
}

void plybase_close(plybase_db* db) {
  delete db;
}

plybase_status plybase_info_json(plybase_db* db, char** json) {
  return guarded([&] {
    char*& text = required(json, "json");
    const Lease lease(db, nullptr);
    std::vector<const GameInfo*> games;
    for (const GameInfo& game : lease.reader().database().games()) games.push_back(&game);
    text = copy_of(info_json(lease.reader(), games));
  });
}
