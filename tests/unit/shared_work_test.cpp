#include "builder/cluster/shared_work.h"

#include <numeric>

#include "builder/shards/parcel.h"
#include "catch.h"

namespace plybase {
namespace {

using Items = std::vector<std::size_t>;

Items items_from(std::size_t first, std::size_t size) {
  Items items(size);
  std::iota(items.begin(), items.end(), first);
  return items;
}

// Rank 0 of three. The others have lists, but never get on with them.
struct StalledPeers final : Cluster {
  int size() const override { return 3; }
  Reply ask_ahead(int whom, Topic /*topic*/, std::string&& question) override {
    const Items given = lists.at(whom).give_away(ParcelReader(question).get<std::size_t>());
    return [given] { return Parcel().put_all<std::size_t>(given).take(); };
  }

  std::array<WorkList, 3> lists;
};

TEST_CASE("an item is either claimed or given away") {
  WorkList list;
  list.assign({2, 3, 5, 7, 11, 13, 17});
  CHECK(list.claim(5));
  CHECK(list.give_away(100) == Items{13, 17});
  CHECK(list.has(11));
  CHECK(!list.has(13));
  CHECK(!list.claim(13));
  CHECK(list.claim(11));
  CHECK(list.give_away(100).empty());

  list.assign({1});
  CHECK(list.give_away(100).empty());
  list.assign({});
  CHECK(list.give_away(100).empty());
}

TEST_CASE("a rank that has finished helps each of the others, with half its own share at most") {
  StalledPeers cluster;
  cluster.lists[1].assign(items_from(100, 4));
  cluster.lists[2].assign(items_from(200, 50));
  std::vector<Items> done;
  share_work(cluster, items_from(0, 10), [&](std::span<const std::size_t> items, WorkList& list) {
    CHECK(list.claim(items.back()));
    done.emplace_back(items.begin(), items.end());
  });
  CHECK(done == std::vector<Items>{items_from(0, 10), {102, 103}, {101}, {247, 248, 249}});
}

}  // namespace
}  // namespace plybase
