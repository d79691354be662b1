#include "builder/storage/checkpoint_file.h"

#include <tbb/parallel_for.h>

#include <atomic>

#include "builder/shards/parcel.h"

namespace plybase {
namespace {

// The header says where the list is, with a hash that the identity seeds.
using Header = CheckpointRecord;
constexpr std::uint64_t body_start = 4096;
constexpr std::uint64_t identity_of_note = 0;

}  // namespace

CheckpointWriter::CheckpointWriter(const Path& path, std::uint64_t identity)
    : file_(path, File::Mode::overwrite), identity_(identity), written_(body_start) {
  file_.write_at(0, std::string(sizeof(Header), '\0'));
}

void CheckpointWriter::write(std::size_t number, std::uint64_t identity, std::string_view bytes) {
  const Seal seal = Seal::of(identity, bytes);
  std::unique_lock held(lock_);
  const std::uint64_t offset = std::exchange(written_, written_ + bytes.size());
  records_.resize(std::max(records_.size(), number + 1));
  records_[number] = {offset, seal};
  held.unlock();
  file_.write_at(offset, bytes);
}

void CheckpointWriter::finish(std::string_view note) {
  write(records_.size(), identity_of_note, note);
  const std::string_view list = bytes_of<CheckpointRecord>(records_);
  file_.write_at(written_, list);
  file_.write_at(0, Parcel().put(Header{written_, Seal::of(identity_, list)}).take());
}

CheckpointReader::CheckpointReader(const Path& path, std::uint64_t identity) : path_(path) {
  if (!std::filesystem::is_regular_file(path)) return;
  const File& file = file_.emplace(path, File::Mode::read);
  Header header{};
  file.read_at(0, std::span(reinterpret_cast<char*>(&header), sizeof header));
  if (header.offset > file.size() || header.seal.bytes > file.size() - header.offset) return;
  const std::string list = file.read_at(header.offset, header.seal.bytes);
  if (list.empty() || header.seal != Seal::of(identity, list)) return;
  records_.resize(list.size() / sizeof(CheckpointRecord));
  std::memcpy(records_.data(), list.data(), list.size());
}

bool CheckpointReader::is_whole() const {
  std::atomic<bool> all_match = !records_.empty();
  tbb::parallel_for(std::size_t{0}, records_.size(), [&](std::size_t number) {
    std::string bytes(records_[number].seal.bytes, '\0');
    if (!try_read(records_[number], bytes)) all_match = false;
  });
  return all_match;
}

std::string CheckpointReader::note() const {
  return read(records_.size() - 1, identity_of_note);
}

std::string CheckpointReader::read(std::size_t number, std::uint64_t identity) const {
  const std::size_t size = number < records_.size() ? records_[number].seal.bytes : 0;
  std::string bytes;
  // It may be sent on, with its seal and the number of a request.
  bytes.reserve(size + 2 * sizeof(Seal));
  bytes.resize(size);
  read(number, identity, bytes);
  return bytes;
}

void CheckpointReader::read(std::size_t number, std::uint64_t identity,
                            std::span<char> into) const {
  if (number >= records_.size() || records_[number].seal.identity != identity ||
      !try_read(records_[number], into))
    throw_changed();
}

bool CheckpointReader::try_read(const CheckpointRecord& record, std::span<char> into) const {
  return into.size() == record.seal.bytes && file_->read_at(record.offset, into) == into.size() &&
         Seal::of(record.seal.identity, {into.data(), into.size()}) == record.seal;
}

void CheckpointReader::throw_changed() const {
  throw SystemError("the checkpoint {} changed during the build; run the same command again",
                    label_of(path_));
}

}  // namespace plybase
