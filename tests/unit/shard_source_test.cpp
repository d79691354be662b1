// A shard that is not the one asked for is never used, whether it comes from a rank or from a disk.
#include "builder/storage/shard_source.h"

#include "builder/shards/shard_cache.h"
#include "builder/storage/shard_maker.h"
#include "catch.h"
#include "support.h"

namespace plybase {
namespace {

// As rank 1, it answers for rank 0 too, and `tamper` may change what comes back.
struct MirrorCluster final : Cluster {
  int rank() const override { return own_rank; }
  Reply ask_ahead(int /*whom*/, Topic topic, std::string&& question) override {
    return [text = tamper(answer(topic, question).value())] { return text; };
  }

  int own_rank = 1;
  std::function<std::string(std::string)> tamper = [](std::string text) { return text; };
};

// Two shards of one size, with one class each.
struct TwoShards {
  TwoShards() {
    const auto file = checkpoints.write_keys(2);
    ShardMaker maker(1, false, [&](ShardInfo info, std::span<const Part>, std::string_view bytes) {
      info.record = layer.shards.size();
      layer.shards.push_back(info);
      file->write(info.record, shard_identity(info, ShardContent::keys), bytes);
    });
    maker.add_sorted(0b11, std::vector<Bits>{1, 2});
    layer.size.pieces = 2;
    ShardSource::finish_layer(*file, 0, layer);
    layer = source.open_layer(2);
  }

  Bits key_in(std::size_t number) {
    ShardCache cache;
    cache.resize(1 << 16);
    return sparse_key(
        *cache.hold(layer, number, 0, [&](const Shard& shard) { source.load_keys(shard); })->words);
  }

  TemporaryFolder folder;
  Checkpoints checkpoints{folder / "checkpoints", "a test"};
  MirrorCluster cluster;
  ShardSource source{checkpoints, cluster, 1 << 16};
  Layer layer;
};

TEST_CASE("another rank's answer to an earlier question is refused") {
  TwoShards shards;
  std::optional<std::string> first;
  shards.cluster.tamper = [&](const std::string& text) { return *(first = first.value_or(text)); };
  CHECK(shards.key_in(0) == 1);
  CHECK_THROWS_WITH(shards.key_in(1), "another rank sent a shard other than the one that was due");
}

TEST_CASE("a shard that was altered or cut on its way is refused") {
  TwoShards shards;
  CHECK(shards.key_in(1) == 2);
  shards.cluster.tamper = [](std::string text) { return text.replace(0, 1, "x"); };
  CHECK_THROWS_WITH(shards.key_in(1), "another rank sent a shard that was damaged on the way");
  for (const std::size_t bytes : {0, 10, 40}) {
    shards.cluster.tamper = [=](const std::string& text) { return text.substr(0, bytes); };
    CHECK_THROWS_AS(shards.key_in(1), SystemError);
  }
}

TEST_CASE("a whole shard in another's place on the disk is refused") {
  TwoShards shards;
  shards.cluster.own_rank = 0;
  CHECK(shards.key_in(0) == 1);
  shards.layer.shards[0].record = 1;
  CHECK_THROWS_AS(shards.key_in(0), SystemError);
}

}  // namespace
}  // namespace plybase
