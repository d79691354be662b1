#include "builder/storage/shard_maker.h"

#include "builder/kernels/kernels.h"
#include "builder/shards/parcel.h"
#include "schema/compression.h"

namespace plybase {

void ShardMaker::add_bitmap(Bits slice, Bits first_key, std::span<Word> bitmap) {
  const auto take_group = kernels().take_group;
  const std::size_t groups = bitmap.size() / 32;
  if (leaves_.empty()) leaves_.resize(classes_per_shard_ + 32);
  for (std::size_t group = 0; group < groups;) {
    Part part{slice};
    Word leaves = 0;
    // Empty groups count only between others.
    const std::size_t first_word = words_.size();
    for (; group < groups && info_.classes + part.classes < classes_per_shard_ &&
           words_.size() - first_word < classes_per_shard_;
         ++group) {
      const Word used = take_group(&bitmap[group * 32], &leaves_[leaves], part.classes);
      if (used == 0 && leaves == 0) continue;
      if (leaves == 0) part.first_key = first_key + group * keys_per_group;
      words_.push_back(used);
      leaves += count(used);
    }
    if (leaves == 0) return;
    while (words_.back() == 0) words_.pop_back();
    part.groups = words_.size() - first_word;
    part.words = part.groups + leaves;
    part.last_key = part.first_key + (part.groups * keys_per_group - 1);
    words_.insert(words_.end(), leaves_.data(), leaves_.data() + leaves);
    add_part(part);
  }
}

void ShardMaker::add_sorted(Bits slice, std::span<const Bits> keys) {
  while (!keys.empty()) {
    const auto some =
        keys.first(std::min<std::size_t>(keys.size(), classes_per_shard_ - info_.classes));
    keys = keys.subspan(some.size());
    for (const Bits key : some)
      words_.insert(words_.end(), {static_cast<Word>(key), static_cast<Word>(key >> 32)});
    Part part{slice, some.front(), some.back()};
    part.classes = part.words = some.size();
    add_part(part);
  }
}

void ShardMaker::add_part(Part part) {
  part.first_class = std::exchange(info_.classes, info_.classes + part.classes);
  part.first_word = std::exchange(info_.words, info_.words + part.words);
  parts_.push_back(part);
  ++info_.parts;
  if (info_.classes >= classes_per_shard_ || info_.index_bytes() >= 16 * classes_per_shard_)
    finish();
}

void ShardMaker::finish() {
  if (parts_.empty()) return;
  info_.first_slice = parts_.front().occupied;
  info_.first_key = parts_.front().first_key;
  info_.last_slice = parts_.back().occupied;
  info_.last_key = parts_.back().last_key;
  std::string bytes(bytes_of<Part>(parts_));
  bytes += bytes_of<Word>(words_);
  if (compresses_) bytes = compress_frame(bytes, Repeats::many);
  bytes += static_cast<char>(compresses_);
  take_(std::exchange(info_, {}), parts_, bytes);
  parts_.clear();
  words_.clear();
}

void unpack_shard(std::string_view bytes, const Shard& shard) {
  const bool is_compressed = bytes.back() != 0;
  bytes.remove_suffix(1);
  const std::string unpacked =
      is_compressed ? take_frame(bytes, shard.info.index_bytes()).value() : "";
  const char* next = is_compressed ? unpacked.data() : bytes.data();
  std::memcpy(shard.parts.data(), next, shard.parts.size_bytes());
  next += shard.parts.size_bytes();
  const auto index_words = kernels().index_words;
  for (const Part& part : shard.parts) {
    IndexedWord* words = shard.words + part.first_word;
    if (part.groups == 0) {
      std::memcpy(words, next, part.words * sizeof(Bits));
      next += part.words * sizeof(Bits);
      continue;
    }
    index_words(next, part.groups, words);
    index_words(next + part.groups * sizeof(Word), part.words - part.groups, words + part.groups);
    next += part.words * sizeof(Word);
  }
}

}  // namespace plybase
