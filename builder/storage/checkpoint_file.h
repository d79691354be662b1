// A file of the builder's own that is either whole or ignored. Threads write its numbered records
// in any order; a list of the records with their hashes comes last. So it needs no sync: after a
// crash of any kind, a record that is missing or stale fails its hash.
//
//     | header | records | note | list of records |
#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"
#include "builder/shards/seal.h"

namespace plybase {

struct CheckpointRecord {
  std::uint64_t offset;
  Seal seal;
};

class CheckpointWriter {
 public:
  // `identity` stands for the game, the layer and the kind of content. Only a reader that gives the
  // same one accepts the file. An existing file is written over in place, which spares the system
  // from finding new pages for it.
  CheckpointWriter(const Path& path, std::uint64_t identity);

  // Safe on any thread. `identity` says what the record is, and a reader must give the same.
  void write(std::size_t number, std::uint64_t identity, std::string_view bytes);
  void finish(std::string_view note);
  void sync() const { file_.sync(); }

 private:
  File file_;
  std::uint64_t identity_;
  std::mutex lock_;
  std::uint64_t written_ = 0;
  std::vector<CheckpointRecord> records_;
};

class CheckpointReader {
 public:
  // Reads and checks the header and the list.
  CheckpointReader(const Path& path, std::uint64_t identity);

  // Whether the file is there, with every record as it was written.
  bool is_whole() const;
  // These three throw SystemError if the file has changed. They are safe on any thread.
  std::string note() const;
  std::string read(std::size_t number, std::uint64_t identity) const;
  void read(std::size_t number, std::uint64_t identity, std::span<char> into) const;
  // As the record's writer made it. After a read of that record.
  const Seal& seal_of(std::size_t number) const { return records_[number].seal; }

 private:
  bool try_read(const CheckpointRecord& record, std::span<char> into) const;
  [[noreturn]] void throw_changed() const;

  Path path_;
  std::optional<File> file_;
  // The note is the last.
  std::vector<CheckpointRecord> records_;
};

}  // namespace plybase
