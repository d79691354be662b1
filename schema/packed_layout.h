// The `packed` layout: compressed blocks with checksums, found through an index on their first
// class.
#pragma once

#include <memory>

#include "schema/block.h"
#include "schema/class_store.h"

namespace plybase {

std::unique_ptr<ClassStore> open_packed(const Connection& connection, const GameInfo& game);

std::size_t classes_per_block(const GameInfo& game);

// A row of the table `blocks`.
struct SealedBlock {
  std::string key;
  std::uint64_t class_id = 0;
  std::uint64_t checksum = 0;
  EncodedBlock encoded;
};

std::uint64_t block_checksum(std::uint64_t seed, std::uint64_t class_id, std::string_view key,
                             std::string_view data);

// Writes the blocks of one layer.
class BlockWriter {
 public:
  BlockWriter(const Connection& connection, const GameInfo& game, int pieces);

  // The slow part, safe on any thread. `first` is the index in the layer of the block's first
  // class.
  SealedBlock seal(const BlockContent& content, std::uint64_t first) const;
  // In order.
  void write(const SealedBlock& block);
  std::uint64_t digest() const { return digest_; }

 private:
  const GameInfo& game_;
  bool with_random_;
  std::uint64_t first_class_id_;
  std::uint64_t seed_;
  Statement insert_;
  std::uint64_t digest_ = 0;
};

}  // namespace plybase
