#include "builder/shards/layer.h"

#include <tbb/parallel_sort.h>

#include "builder/shards/parcel.h"
#include "schema/hash.h"

namespace plybase {

boost::integer_range<std::size_t> Layer::shards_of(Bits slice) const {
  const auto first = std::ranges::lower_bound(shards, slice, {}, &ShardInfo::last_slice);
  const auto end =
      std::ranges::upper_bound(first, shards.end(), slice, {}, &ShardInfo::first_slice);
  return {static_cast<std::size_t>(first - shards.begin()),
          static_cast<std::size_t>(end - shards.begin())};
}

std::uint64_t Layer::fingerprint() const {
  return hash_bytes(bytes_of<ShardInfo>(shards));
}

std::string Layer::as_share() const {
  return Parcel().put(size).put_all<ShardInfo>(shards).put_all<SliceCount>(slices).take();
}

Layer Layer::of_shares(const std::vector<std::string>& shares) {
  Layer layer;
  for (const std::string& share : shares) {
    ParcelReader reader(share);
    const auto size = reader.get<LayerSize>();
    layer.size.pieces = size.pieces;
    layer.size.orientations += size.orientations;
    reader.append_all(layer.shards);
    reader.append_all(layer.slices);
  }
  std::ranges::sort(layer.shards, {}, [](const ShardInfo& shard) {
    return std::pair(shard.first_slice, shard.first_key);
  });
  for (ShardInfo& shard : layer.shards) {
    shard.first_class = layer.size.classes;
    layer.size.classes += shard.classes;
    layer.size.parts += shard.parts;
    layer.size.index_bytes += shard.index_bytes();
  }
  merge_counts(layer.slices);
  return layer;
}

void merge_counts(std::vector<SliceCount>& counts) {
  tbb::parallel_sort(counts, [](const auto& a, const auto& b) { return a.occupied < b.occupied; });
  std::size_t kept = 0;
  for (const SliceCount entry : counts) {
    if (kept > 0 && counts[kept - 1].occupied == entry.occupied) {
      counts[kept - 1].classes += entry.classes;
    } else {
      counts[kept++] = entry;
    }
  }
  counts.resize(kept);
}

}  // namespace plybase
