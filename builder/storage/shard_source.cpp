#include "builder/storage/shard_source.h"

#include "builder/shards/parcel.h"
#include "builder/shards/shard_maker.h"

namespace plybase {

ShardSource::ShardSource(const Checkpoints& checkpoints, Cluster& cluster,
                         std::uint64_t bytes_read_ahead)
    : checkpoints_(checkpoints),
      cluster_(cluster),
      read_ahead_(cluster, Topic::shard, bytes_read_ahead),
      answering_(cluster, Topic::shard, [this](std::string_view question) {
        const auto request = ParcelReader(question).get<Request>();
        return file_for(request).read(request.piece);
      }) {}

bool ShardSource::has_layer(int pieces) const {
  const auto file = checkpoints_.read_keys(pieces);
  const std::vector<std::string> plans =
      cluster_.gather(file->is_whole() ? file->note().substr(0, sizeof(std::uint64_t)) : "");
  return !plans[0].empty() && std::ranges::count(plans, plans[0]) == std::ssize(plans);
}

void ShardSource::finish_layer(CheckpointWriter& file, std::uint64_t plan, const Layer& share) {
  file.finish(Parcel().put(plan).take() + share.as_share());
}

Layer ShardSource::open_layer(int pieces) {
  keys_[pieces] = checkpoints_.read_keys(pieces);
  return Layer::of_shares(cluster_.gather(keys_[pieces]->note().substr(sizeof(std::uint64_t))));
}

void ShardSource::open_values(const Layer& layer, int slot) {
  values_[layer.pieces()] = checkpoints_.read_values(layer, slot);
  cluster_.wait_for_all();
}

void ShardSource::close_layer(int pieces) {
  read_ahead_.forget();
  cluster_.wait_for_all();
  keys_[pieces].reset();
  values_[pieces].reset();
}

void ShardSource::expect(int pieces, const ShardInfo& shard, std::size_t value_bytes) {
  const auto owner = static_cast<int>(shard.owner);
  if (owner == cluster_.rank()) return;
  read_ahead_.expect({owner, Parcel().put(Request{pieces, shard.piece, 0}).take()},
                     shard.index_bytes());
  if (value_bytes == 0) return;
  read_ahead_.expect({owner, Parcel().put(Request{pieces, shard.piece, 1}).take()},
                     shard.classes * value_bytes);
}

void ShardSource::load_keys(int pieces, const Shard& shard) {
  unpack_shard(fetch(shard, {pieces, shard.info.piece, 0}), shard);
}

void ShardSource::load_values(int pieces, const Shard& shard, std::size_t value_bytes) {
  const Request request{pieces, shard.info.piece, 1};
  const std::span into(reinterpret_cast<char*>(shard.data), shard.info.classes * value_bytes);
  if (static_cast<int>(shard.info.owner) == cluster_.rank())
    return file_for(request).read(request.piece, into);
  const std::string bytes = fetch(shard, request);
  ensure(bytes.size() == into.size(), "another rank sent values of the wrong size");
  std::ranges::copy(bytes, into.begin());
}

const CheckpointReader& ShardSource::file_for(Request request) const {
  const auto& file = (request.wants_values != 0 ? values_ : keys_).at(request.pieces);
  ensure(file != nullptr, "a shard is wanted that is neither in memory nor on disk");
  return *file;
}

std::string ShardSource::fetch(const Shard& shard, Request request) {
  const auto owner = static_cast<int>(shard.info.owner);
  if (owner == cluster_.rank()) return file_for(request).read(request.piece);
  std::string bytes = read_ahead_.take({owner, Parcel().put(request).take()});
  bytes_fetched_ += bytes.size();
  return bytes;
}

}  // namespace plybase
