#include "builder/storage/checkpoint_file.h"

#include <tbb/parallel_for.h>

#include <cstring>

#include "schema/hash.h"

namespace plybase {
namespace {

struct Header {
  std::uint64_t body_bytes = 0;
  std::uint64_t pieces = 0;
  std::uint64_t note_bytes = 0;
  std::uint64_t hash = 0;
};

// A whole page, so that the body's pieces start on page boundaries.
constexpr std::uint64_t body_start = 4096;

std::uint64_t hash_of(const Header& header, std::string_view tail, std::uint64_t identity) {
  return Hasher()
      .number(header.body_bytes)
      .number(header.pieces)
      .number(hash_bytes(tail))
      .result(identity);
}

}  // namespace

CheckpointWriter::CheckpointWriter(const Path& path, std::uint64_t identity)
    : file_(path, File::Mode::overwrite), identity_(identity) {
  file_.write_at(0, std::string(sizeof(Header), '\0'));
}

void CheckpointWriter::write(std::uint64_t offset, std::string_view bytes) {
  const Piece piece{offset, bytes.size(), hash_bytes(bytes)};
  file_.write_at(body_start + offset, bytes);
  const std::scoped_lock lock(pieces_lock_);
  pieces_.push_back(piece);
}

std::uint64_t CheckpointWriter::append(std::string_view bytes) {
  const std::uint64_t offset = appended_.fetch_add(bytes.size());
  write(offset, bytes);
  return offset;
}

void CheckpointWriter::finish(std::string_view note) {
  Header header{0, pieces_.size(), note.size(), 0};
  for (const Piece& piece : pieces_) header.body_bytes += piece.bytes;
  const std::string tail = std::string(bytes_of<Piece>(pieces_)).append(note);
  header.hash = hash_of(header, tail, identity_);
  file_.write_at(body_start + header.body_bytes, tail);
  file_.write_at(0, bytes_of<Header>({&header, 1}));
}

CheckpointReader::CheckpointReader(const Path& path, std::uint64_t identity) {
  if (!std::filesystem::is_regular_file(path)) return;
  const File& file = file_.emplace(path, File::Mode::read);
  Header header;
  file.read_at(0, std::span(reinterpret_cast<char*>(&header), sizeof header));
  const std::uint64_t size = file.size();
  const std::uint64_t list_bytes = header.pieces * sizeof(CheckpointWriter::Piece);
  if (header.body_bytes > size || header.pieces > size || list_bytes > size ||
      header.note_bytes > size) {
    return;
  }
  const std::string tail =
      file.read_at(body_start + header.body_bytes, list_bytes + header.note_bytes);
  if (tail.size() != list_bytes + header.note_bytes ||
      header.hash != hash_of(header, tail, identity)) {
    return;
  }
  is_valid_ = true;
  body_bytes_ = header.body_bytes;
  pieces_.resize(header.pieces);
  if (!pieces_.empty()) std::memcpy(pieces_.data(), tail.data(), list_bytes);
  note_ = tail.substr(list_bytes);
}

bool CheckpointReader::read_body(char* into) const {
  std::atomic<bool> is_whole = is_valid_;
  tbb::parallel_for(std::size_t{0}, pieces_.size(), [&](std::size_t index) {
    const CheckpointWriter::Piece& piece = pieces_[index];
    std::string scratch(into == nullptr ? piece.bytes : 0, '\0');
    const std::span<char> bytes(into == nullptr ? scratch.data() : into + piece.offset,
                                piece.bytes);
    if (file_->read_at(body_start + piece.offset, bytes) != piece.bytes ||
        hash_bytes({bytes.data(), bytes.size()}) != piece.hash) {
      is_whole = false;
    }
  });
  return is_whole;
}

}  // namespace plybase
