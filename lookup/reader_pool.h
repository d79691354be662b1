// Open files with their warm tables, which readers borrow in turn, on any thread.
#pragma once

#include <sys/types.h>

#include <climits>
#include <condition_variable>

#include "lookup/database.h"

namespace plybase {

// All readers are taken, and too many wait for them.
class ReadersBusy : public Error {
 public:
  using Error::Error;
};

// Where answers come from.
struct Sources {
  // Its path is empty where there is no database at all.
  std::shared_ptr<DatabaseFile> file = std::make_shared<DatabaseFile>(Path());
  // The folder of the books that serve the games which the database lacks, or empty.
  Path shipped;
  // Another program's connection, in the place of the file.
  std::optional<Connection> borrowed;
};

// A server bounds both memory and work with these.
struct PoolLimits {
  int readers = INT_MAX;
  int waiting = INT_MAX;
  // In the place of what each request asks for.
  std::optional<SolverResources> resources;
};

class ReaderPool {
 public:
  explicit ReaderPool(Sources sources, PoolLimits limits = {})
      : sources_(std::move(sources)), limits_(limits) {}
  ReaderPool(const ReaderPool&) = delete;
  ReaderPool& operator=(const ReaderPool&) = delete;
  ~ReaderPool() { abandon_inherited(); }

  const Sources& sources() const { return sources_; }

 private:
  friend class Reader;

  struct Cache {
    std::optional<Database> database;
    std::map<std::string, Database> books;
    std::map<std::pair<std::string, std::optional<char32_t>>, SharedGame> games;
    // By the game's identity.
    std::map<std::string, std::unique_ptr<Oracle>> unstored_oracles;
  };

  // Waits by the request's clock. Throws ReadersBusy.
  std::unique_ptr<Cache> take();
  void give_back(std::unique_ptr<Cache> cache);
  void abandon_inherited();

  const Sources sources_;
  const PoolLimits limits_;
  std::mutex lock_;
  std::condition_variable has_room_;
  int taken_ = 0;
  int waiting_ = 0;
  // The one that was used last, whose tables are warm, goes out first.
  std::vector<std::unique_ptr<Cache>> idle_;
  pid_t process_ = 0;
};

// The folder of the shipped games, for the program or library that holds this code.
Path shipped_folder();

// Whether anything has that name, even a broken link.
bool is_there(const Path& path);

}  // namespace plybase
