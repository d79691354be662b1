// A file of the builder's own that is either whole or ignored. Threads write its body in pieces and
// in any order; a list of the pieces with their hashes comes last. So it needs no sync: after a
// crash of any kind, a piece that is missing or stale fails its hash.
//
//     | header | body | list of pieces | note |
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"

namespace plybase {

template <class Item>
std::string_view bytes_of(std::span<const Item> items) {
  return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

class CheckpointWriter {
 public:
  // `identity` stands for the game, the layer and the kind of content. Only a reader that gives the
  // same one accepts the file. An existing file is written over in place, which spares the system
  // from finding new pages for it.
  CheckpointWriter(const Path& path, std::uint64_t identity);

  // Safe to call from many threads, for pieces that do not overlap.
  void write(std::uint64_t offset, std::string_view bytes);
  // Writes after all that was appended so far, and returns the offset. Safe in the same way.
  std::uint64_t append(std::string_view bytes);
  // The pieces must cover the body without gaps.
  void finish(std::string_view note);

 private:
  struct Piece {
    std::uint64_t offset;
    std::uint64_t bytes;
    std::uint64_t hash;
  };
  friend class CheckpointReader;

  File file_;
  std::uint64_t identity_;
  std::atomic<std::uint64_t> appended_ = 0;
  std::mutex pieces_lock_;
  std::vector<Piece> pieces_;
};

class CheckpointReader {
 public:
  // Reads and checks the header and the note.
  CheckpointReader(const Path& path, std::uint64_t identity);

  const std::string& note() const { return note_; }
  std::uint64_t body_bytes() const { return body_bytes_; }
  // Whether the body is as it was written. It goes to `into`, unless that is null.
  bool read_body(char* into) const;

 private:
  std::optional<File> file_;
  bool is_valid_ = false;
  std::uint64_t body_bytes_ = 0;
  std::vector<CheckpointWriter::Piece> pieces_;
  std::string note_;
};

}  // namespace plybase
