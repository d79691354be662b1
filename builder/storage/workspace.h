// Where a build keeps its work until it is done: OUTPUT.checkpoints/JOB/, beside the output so that
// the finished database can be renamed into place. JOB stands for the games and options, so
// different commands never share a checkpoint.
#pragma once

#include <optional>
#include <string_view>

#include "base/files.h"
#include "schema/sql.h"

namespace plybase {

class Workspace {
 public:
  // Throws SystemError if another process is running the same job. Keeps the database of an earlier
  // run only if all that it holds is whole.
  Workspace(const Path& output, std::string_view job);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace() = default;

  static Path folder_for(const Path& output, std::string_view job);

  const Path& folder() const { return folder_; }
  Path database_path() const { return folder_ / "games.sqlite"; }
  // Holds the job's games, and nothing else.
  const Connection& database() const { return *database_; }
  void start_sync() const { database_file_->start_sync(); }
  void sync() const { database_file_->sync(); }
  // Whether no earlier run had begun this job.
  bool is_new() const { return is_new_; }
  // Returns the most ranks that any run of this job has had.
  int note_ranks(int ranks) const;
  void close_database() { database_.reset(); }
  void remove();

 private:
  Path folder_;
  bool is_new_ = false;
  std::optional<File> lock_;
  std::optional<File> database_file_;
  std::optional<Connection> database_;
};

}  // namespace plybase
