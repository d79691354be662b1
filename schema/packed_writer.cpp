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

SealedBlock seal_block(const GameInfo& game, const BlockContent& content, std::uint64_t first) {
  const Position position =
      position_in_slice(content.slices.front().occupied, content.keys.front());
  SealedBlock block;
  block.key = class_key(game.rules->geometry(), position);
  block.class_id = game.first_class_id(position.pieces()) + first;
  block.encoded = encode_block(content, game.rules->max_score());
  block.checksum = block_checksum(game.seed(), block.class_id, block.key, block.encoded.data);
  return block;
}

BlockWriter::BlockWriter(const Connection& connection, const GameInfo& game, int pieces)
    : game_(game),
      first_class_id_(game.first_class_id(pieces)),
      insert_(connection, "INSERT INTO blocks VALUES (?, ?, ?, ?, ?)"),
      content_hashes_(
          (game.first_class_id(pieces + 1) - first_class_id_ - 1) / classes_per_block(game) + 1) {}

void BlockWriter::write(const SealedBlock& block) {
  insert_.run(game_.id, Blob{block.key}, block.class_id, block.checksum, Blob{block.encoded.data});
  content_hashes_.at((block.class_id - first_class_id_) / classes_per_block(game_)) =
      block.encoded.content_hash;
}

std::uint64_t BlockWriter::digest() const {
  std::uint64_t digest = 0;
  for (const std::optional<std::uint64_t>& hash : content_hashes_) {
    ensure(hash.has_value(), "a block of a layer was not written");
    digest = chain(digest, *hash);
  }
  return digest;
}

// A class key begins with its number of pieces.
void delete_packed_layers_before(const Connection& connection, std::int64_t game_id, int pieces) {
  connection.execute(
      fmt::format("BEGIN; DELETE FROM layer_rows WHERE game_id = {0} AND pieces < {1}; "
                  "DELETE FROM blocks WHERE game_id = {0} AND class_key < x'{1:02x}'; COMMIT",
                  game_id, pieces));
}

}  // namespace plybase
