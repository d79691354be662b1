#include "base/memory_budget.h"

#include "catch.h"

namespace plybase {
namespace {

constexpr std::uint64_t megabyte = 1 << 20;

TEST_CASE("the least bound that is stated holds, for as long as it lives") {
  const MemoryBound wide(200 * megabyte);
  {
    const MemoryBound narrow(50 * megabyte);
    const MemoryBound unstated(std::nullopt);
    CHECK(memory_bound() == 50 * megabyte);
  }
  CHECK(memory_bound() == 200 * megabyte);
}

TEST_CASE("an idle table gives its memory up, and one in use does not") {
  const MemoryBound bound(100 * megabyte);
  int times_given_up = 0;
  MemoryClaim first(MemoryUse::table, [&] { ++times_given_up; });
  MemoryClaim second(MemoryUse::table);
  {
    const MemoryClaim::InUse in_use(first);
    REQUIRE(first.try_resize(50 * megabyte));
    CHECK_FALSE(second.try_resize(50 * megabyte));
    CHECK(times_given_up == 0);
  }
  CHECK(second.try_resize(50 * megabyte));
  CHECK(times_given_up == 1);
}

TEST_CASE("tables at work share the budget, and a modest one leaves the rest to the others") {
  const MemoryBound bound(100 * megabyte);
  const std::uint64_t all = memory_for(MemoryUse::table);
  MemoryClaim first(MemoryUse::table);
  MemoryClaim second(MemoryUse::table);
  const MemoryClaim::InUse in_use(first);
  CHECK(first.fair_share(all) == all);
  CHECK(second.fair_share(all) == all / 2);
  CHECK(first.fair_share(megabyte) == megabyte);
  CHECK(second.fair_share(all) == all - megabyte);
}

TEST_CASE("what the work cannot do without is refused only past a stated bound") {
  MemoryClaim claim;
  CHECK(claim.try_resize(std::uint64_t{1} << 40));
  claim.resize(0);
  const MemoryBound bound(100 * megabyte);
  CHECK_THROWS_AS(claim.require(100 * megabyte, "a test"), LimitError);
}

}  // namespace
}  // namespace plybase
