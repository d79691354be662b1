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

// The slow part of writing a block, safe on any thread. `first` is the index in the layer of the
// block's first class.
SealedBlock seal_block(const GameInfo& game, const BlockContent& content, std::uint64_t first);

// Writes the blocks of one layer, in any order.
class BlockWriter {
 public:
  BlockWriter(const Connection& connection, const GameInfo& game, int pieces);

  void write(const SealedBlock& block);
  // Once all are written.
  std::uint64_t digest() const;

 private:
  const GameInfo& game_;
  std::uint64_t first_class_id_;
  Statement insert_;
  std::vector<std::optional<std::uint64_t>> content_hashes_;
};

// Leaves a game that is being written with only its layers of at least so many pieces.
void delete_packed_layers_before(const Connection& connection, std::int64_t game_id, int pieces);

}  // namespace plybase
