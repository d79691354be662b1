// The directory of one layer: its shards on all ranks, and its slices.
#pragma once

#include <boost/range/irange.hpp>
#include <string>
#include <vector>

#include "builder/shards/shard.h"

namespace plybase {

struct LayerSize {
  std::uint64_t pieces = 0;
  std::uint64_t classes = 0;
  std::uint64_t orientations = 0;
  std::uint64_t parts = 0;
  // Of all shards in memory, without their values.
  std::uint64_t index_bytes = 0;
};

inline std::uint64_t total_of(const std::vector<LayerSize>& sizes,
                              std::uint64_t LayerSize::*figure) {
  std::uint64_t total = 0;
  for (const LayerSize& size : sizes) total += size.*figure;
  return total;
}

inline std::uint64_t total_classes(const std::vector<LayerSize>& sizes) {
  return total_of(sizes, &LayerSize::classes);
}

struct SliceCount {
  Bits occupied;
  std::uint64_t classes;
};

struct Layer {
  LayerSize size;
  // Both in stored order. Only the forward pass keeps the slices.
  std::vector<ShardInfo> shards;
  std::vector<SliceCount> slices;

  int pieces() const { return static_cast<int>(size.pieces); }
  // The numbers of the shards that may hold classes of the slice.
  boost::integer_range<std::size_t> shards_of(Bits slice) const;
  // Changes with the way in which the layer is cut and shared out.
  std::uint64_t fingerprint() const;

  // One rank's share as bytes, and the whole layer from the shares of all ranks.
  std::string as_share() const;
  static Layer of_shares(const std::vector<std::string>& shares);
};

// Sorts by slice, and adds up the entries of each.
void merge_counts(std::vector<SliceCount>& counts);

}  // namespace plybase
