#include "builder/shards/seal.h"

#include "builder/shards/parcel.h"

namespace plybase {

std::string sealed(std::string content, const Seal& seal) {
  content += bytes_of<Seal>({&seal, 1});
  return content;
}

std::string_view unsealed(std::string_view message, std::uint64_t identity) {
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
