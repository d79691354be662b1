// Nothing that comes from a disk or another rank is taken on trust. Whoever makes a shard seals it,
// and whoever gets one checks that it is the one asked for, and whole.
#pragma once

#include "builder/shards/parcel.h"
#include "builder/shards/shard.h"
#include "schema/hash.h"

namespace plybase {

enum class ShardContent : Word { keys, values };

// Stands for one shard's keys or values among all of a game. It needs only what is known when the
// shard is made.
inline std::uint64_t shard_identity(const ShardInfo& shard, ShardContent content) {
  return Hasher()
      .number(static_cast<Word>(content))
      .number(shard.first_slice)
      .number(shard.first_key)
      .number(shard.last_slice)
      .number(shard.last_key)
      .number(shard.classes)
      .result();
}

struct Seal {
  std::uint64_t identity;
  std::uint64_t bytes;
  std::uint64_t hash;

  static Seal of(std::uint64_t identity, std::string_view content) {
    return {identity, content.size(), hash_bytes(content, identity)};
  }
  bool operator==(const Seal&) const = default;
};

// A message is its content and then its seal.
inline std::string sealed(std::string content, const Seal& seal) {
  content += bytes_of<Seal>({&seal, 1});
  return content;
}

// The content. Throws SystemError unless it is whole and has that identity.
inline std::string_view unsealed(std::string_view message, std::uint64_t identity) {
  const std::string_view content =
      message.substr(0, message.size() - std::min(message.size(), sizeof(Seal)));
  const Seal seal = message.size() < sizeof(Seal)
                        ? Seal{identity}
                        : ParcelReader(message.substr(content.size())).get<Seal>();
  if (seal == Seal::of(identity, content)) return content;
  throw SystemError(Remedy{"the same command goes on from its checkpoints"}, "another rank sent {}",
                    seal.identity == identity ? "a shard that was damaged on the way"
                                              : "a shard other than the one that was due");
}

}  // namespace plybase
