// Cuts keys into shards, in the form in which they wait on disk and travel between ranks: the
// parts, and then their words without their indexes.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "builder/shards/shard.h"

namespace plybase {

class ShardMaker {
 public:
  using Take = std::function<void(const ShardInfo&, std::span<const Part>, std::string_view bytes)>;

  ShardMaker(Word classes_per_shard, bool compresses, Take take)
      : classes_per_shard_(classes_per_shard), compresses_(compresses), take_(std::move(take)) {}

  // Both in stored order. This one leaves the bitmap, of whole groups, all zero.
  void add_bitmap(Bits slice, Bits first_key, std::span<Word> bitmap);
  void add_sorted(Bits slice, std::span<const Bits> keys);
  void finish();

 private:
  void add_part(Part part);

  Word classes_per_shard_;
  bool compresses_;
  Take take_;
  ShardInfo info_{};
  std::vector<Part> parts_;
  std::vector<Word> words_;
  std::vector<Word> leaves_;
};

// Fills the shard's parts and words from what a ShardMaker made.
void unpack_shard(std::string_view bytes, const Shard& shard);

}  // namespace plybase
