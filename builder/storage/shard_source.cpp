#include "builder/storage/shard_source.h"

#include "builder/shards/parcel.h"
#include "builder/storage/shard_maker.h"

namespace plybase {

ShardSource::ShardSource(const Checkpoints& checkpoints, Cluster& cluster,
                         std::uint64_t bytes_read_ahead)
    : checkpoints_(checkpoints),
      cluster_(cluster),
      read_ahead_(cluster, Topic::shard, bytes_read_ahead),
      answering_(cluster, Topic::shard, [this](std::string_view question) {
        const auto request = ParcelReader(question).get<Request>();
        const CheckpointReader& file = file_for(request);
        std::string bytes = file.read(request.record, request.identity);
        return sealed(std::move(bytes), file.seal_of(request.record));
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

void ShardSource::expect(const ShardInfo& shard, std::size_t value_bytes) {
  if (is_own(shard)) return;
  read_ahead_.expect(question_for(shard, ShardContent::keys), shard.index_bytes());
  if (value_bytes != 0)
    read_ahead_.expect(question_for(shard, ShardContent::values), shard.classes * value_bytes);
}

void ShardSource::load_keys(const Shard& shard) {
  const Request request = request_for(shard.info, ShardContent::keys);
  if (is_own(shard.info))
    return unpack_shard(file_for(request).read(request.record, request.identity), shard);
  unpack_shard(unsealed(fetch(shard.info, request.content), request.identity), shard);
}

void ShardSource::load_values(const Shard& shard, std::size_t value_bytes) {
  const Request request = request_for(shard.info, ShardContent::values);
  const std::span into(reinterpret_cast<char*>(shard.data), shard.info.classes * value_bytes);
  if (is_own(shard.info)) return file_for(request).read(request.record, request.identity, into);
  const std::string message = fetch(shard.info, request.content);
  const std::string_view bytes = unsealed(message, request.identity);
  ensure(bytes.size() == into.size(), "another rank sent values of the wrong size");
  std::ranges::copy(bytes, into.begin());
}

ShardSource::Request ShardSource::request_for(const ShardInfo& shard, ShardContent content) {
  return {shard_identity(shard, content), static_cast<std::uint64_t>(count(shard.first_slice)),
          shard.record, content};
}

ReadAhead::Question ShardSource::question_for(const ShardInfo& shard, ShardContent content) {
  return {static_cast<int>(shard.owner), Parcel().put(request_for(shard, content)).take()};
}

const CheckpointReader& ShardSource::file_for(Request request) const {
  const auto& file = (request.content == ShardContent::values ? values_ : keys_).at(request.pieces);
  ensure(file != nullptr, "a shard is wanted that is neither in memory nor on disk");
  return *file;
}

std::string ShardSource::fetch(const ShardInfo& shard, ShardContent content) {
  std::string message = read_ahead_.take(question_for(shard, content));
  bytes_fetched_ += message.size();
  return message;
}

}  // namespace plybase
