#include "schema/hash.h"
#include "schema/packed_layout.h"

namespace plybase {

// Larger blocks compress better and make a lookup slower.
std::size_t classes_per_block(const GameInfo& game) {
  return game.has_random_values ? 2048 : 8192;
}

std::uint64_t block_checksum(std::uint64_t seed, std::uint64_t class_id, std::string_view key,
                             std::string_view data) {
  return hash_bytes(data, Hasher().number(class_id).text(key).result(seed));
}

BlockWriter::BlockWriter(const Connection& connection, const GameInfo& game, int pieces)
    : game_(game),
      with_random_(game.stores_random_values(pieces)),
      first_class_id_(game.first_class_id(pieces)),
      seed_(game.seed()),
      insert_(connection, "INSERT INTO blocks VALUES (?, ?, ?, ?, ?)") {}

SealedBlock BlockWriter::seal(const BlockContent& content, std::uint64_t first) const {
  SealedBlock block;
  block.key = class_key(game_.rules->geometry(),
                        position_in_slice(content.slices.front().occupied, content.keys.front()));
  block.class_id = first_class_id_ + first;
  block.encoded = encode_block(content, game_.rules->max_score(), with_random_);
  block.checksum = block_checksum(seed_, block.class_id, block.key, block.encoded.data);
  return block;
}

void BlockWriter::write(const SealedBlock& block) {
  insert_.run(game_.id, Blob{block.key}, block.class_id, block.checksum, Blob{block.encoded.data});
  digest_ = chain(digest_, block.encoded.content_hash);
}

}  // namespace plybase
