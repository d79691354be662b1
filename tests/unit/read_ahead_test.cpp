#include "builder/cluster/read_ahead.h"

#include "catch.h"

namespace plybase {
namespace {

// Answers a question with itself, and counts those that are under way.
struct EchoCluster final : Cluster {
  Reply ask_ahead(int /*whom*/, Topic /*topic*/, std::string&& question) override {
    asked += question;
    ++under_way;
    return [this, question] {
      --under_way;
      return question;
    };
  }

  std::string asked;
  int under_way = 0;
};

TEST_CASE("reading ahead keeps to its window, and asks each question once") {
  EchoCluster cluster;
  ReadAhead ahead(cluster, Topic::shard, 200);
  for (const char* text : {"a", "b", "a", "c", "d", "e", "f"}) ahead.expect({1, text}, 100);
  CHECK(cluster.asked == "ab");

  CHECK(ahead.take({1, "a"}) == "a");
  CHECK(cluster.asked == "abc");
  // One before its turn, and one that nobody expected.
  CHECK(ahead.take({1, "d"}) == "d");
  CHECK(ahead.take({1, "z"}) == "z");
  CHECK(ahead.take({1, "c"}) == "c");
  CHECK(cluster.asked == "abcdze");
  CHECK(cluster.under_way == 2);

  ahead.forget();
  CHECK(cluster.asked == "abcdze");
  CHECK(cluster.under_way == 0);
}

}  // namespace

}  // namespace plybase
