// The builder's inner loops against plain ones, on every instruction set, and its checks on itself.
#include "builder/kernels/kernels.h"

#include <hwy/targets.h>

#include <numeric>
#include <set>

#include "builder/cpu/cpu_backend.h"
#include "builder/gpu/gpu_backend.h"
#include "catch.h"
#include "schema/key_column.h"
#include "support.h"

namespace plybase {
namespace {

void on_each_instruction_set(const std::function<void(std::mt19937_64&)>& check) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    INFO(hwy::TargetName(target));
    std::mt19937_64 random(8);
    check(random);
  }
  hwy::SetSupportedTargetsForTest(0);
}

template <class Key>
std::vector<Key> first(const Batch<Key>& batch, std::size_t size) {
  return {batch.data(), batch.data() + size};
}

// Shards made of some slices' keys, in memory with room for a minimax value each.
class SmallLayer {
 public:
  SmallLayer(const std::map<Bits, std::set<Bits>>& slices, bool is_dense) {
    cache_.resize(1 << 20);
    std::vector<std::string> packed;
    ShardMaker maker(300, is_dense, [&](const ShardInfo& info, auto, std::string_view bytes) {
      layer_.shards.push_back(info);
      packed.emplace_back(bytes);
    });
    for (const auto& [slice, keys] : slices) {
      const Bits least = *keys.begin() / keys_per_group * keys_per_group;
      std::vector<Word> bitmap(((*keys.rbegin() - least) / keys_per_group + 1) * 32);
      for (const Bits key : keys) bitmap[(key - least) / 32] |= Word{1} << key % 32;
      is_dense ? maker.add_bitmap(slice, least, bitmap)
               : maker.add_sorted(slice, std::vector(keys.begin(), keys.end()));
    }
    maker.finish();
    for (std::size_t i = 0; i < packed.size(); ++i) {
      layer_.shards[i].first_class = i;
      shards.push_back(cache_.hold(
          layer_, i, layer_.shards[i].classes * sizeof(MinimaxTally), [&](const Shard& shard) {
            unpack_shard(packed[i], shard);
            MinimaxTally draw;
            draw.set_best(0, 1);
            std::fill_n(reinterpret_cast<MinimaxTally*>(shard.data), shard.info.classes, draw);
          }));
    }
  }

  std::vector<HeldShard> shards;

 private:
  ShardCache cache_;
  Layer layer_;
};

TEST_CASE("parts list and locate their keys, and know those that they lack") {
  on_each_instruction_set([](std::mt19937_64& random) {
    for (const auto& [least, bits] :
         {std::pair(Bits{0}, 3), {0, 11}, {0, 20}, {~low_bits(16), 16}}) {
      std::set<Bits> keys;
      for (int i = 0; i < std::min(1500, 1 << (bits - 1)); ++i)
        keys.insert(least | (random() & low_bits(bits)));
      const SmallLayer layer({{1, keys}}, random() % 3 != 0);
      const Round round({}, layer.shards, 1);
      std::vector<Bits> listed;
      std::vector<const std::byte*> addresses;
      Batch<Bits> batch{};
      for (const HeldShard& shard : layer.shards) {
        for (const Part& part : shard->parts) {
          kernels().wide.list(shard->view(part), 0, part.classes / 3, batch.data());
          kernels().wide.list(shard->view(part), part.classes / 3, part.classes - part.classes / 3,
                              &batch[part.classes / 3]);
          listed.insert(listed.end(), batch.begin(), batch.begin() + part.classes);
          for (Word i = 0; i < part.classes; ++i)
            addresses.push_back(shard->view(part, 1).values + i);
        }
      }
      REQUIRE(listed == std::vector(keys.begin(), keys.end()));
      Batch<const std::byte*> found{};
      CHECK(kernels().wide.locate(*round.finder_for(1), listed.data(), listed.size(), 1,
                                  found.data()));
      CHECK(first(found, listed.size()) == addresses);
      for (int trial = 0; trial < 50; ++trial) {
        const Bits key = least | (random() & low_bits(bits));
        CHECK(kernels().wide.locate(*round.finder_for(1), &key, 1, 1, found.data()) ==
              keys.contains(key));
      }
    }
  });
}

template <class Key>
void check_moves(const Rules& game, Bits slice, std::mt19937_64& random) {
  const std::size_t size = random() % 70;
  Batch<Key> keys{};
  Batch<Key> tags{};
  for (Key& key : keys) key = random() & low_bits(count(slice));
  std::iota(tags.begin(), tags.end(), 0);
  for (const int cell : Cells(game.geometry().around(slice))) {
    std::vector<Key> children;
    std::vector<Key> parents;
    for (std::size_t i = 0; i < size; ++i) {
      const Position position = position_in_slice(slice, keys[i]);
      if (!has(game.placements(position), cell)) continue;
      children.push_back(key_in_slice(game.class_of(game.place(position, cell))));
      parents.push_back(i);
    }
    MoveMasks move;
    move.prepare(game, slice, true, cell);
    Batch<Key> found{};
    Batch<Key> found_parents{};
    const std::size_t legal = kernels().of<Key>().place(move, keys.data(), tags.data(), size,
                                                        found.data(), found_parents.data());
    kernels().of<Key>().least_image(move.shifts, found.data(), legal, found.data());
    REQUIRE(first(found, legal) == children);
    REQUIRE(first(found_parents, legal) == parents);
  }
}

TEST_CASE("a slice's move gives the children of the plain rules, for any number of positions") {
  const SharedRules game = make_game("othello-8x8");
  on_each_instruction_set([&](std::mt19937_64& random) {
    for (const State& state : random_game(*game, random)) {
      const Bits slice = slice_of(game->geometry(), state.position.occupied());
      count(slice) < 32 ? check_moves<Word>(*game, slice, random)
                        : check_moves<Bits>(*game, slice, random);
    }
  });
}

TEST_CASE("marks and selection") {
  on_each_instruction_set([](std::mt19937_64& random) {
    constexpr std::size_t size = 333;
    Batch<Word> keys{};
    for (Word& key : keys) key = random();
    Batch<Word> marks{};
    const auto check_marked = [&](auto is_marked) {
      std::vector<Word> expected = first(keys, size);
      std::erase_if(expected, std::not_fn(is_marked));
      Batch<Word> picked{};
      CHECK(first(picked, kernels().narrow.select(keys.data(), marks.data(), true, size,
                                                  picked.data())) == expected);
    };
    kernels().narrow.mark_lines(std::vector<Bits>{7, 0xC0000000}, keys.data(), size, marks.data());
    check_marked([](Word key) { return (key & 7) == 0 || (key & 0xC0000000) == 0; });
    kernels().narrow.mark_captures(std::vector<Capture>{{3, 4}}, keys.data(), size, marks.data());
    check_marked([](Word key) { return (key & 7) == 4; });
    kernels().narrow.mark_within(1 << 30, 3U << 30, keys.data(), size, marks.data());
    check_marked([](Word key) { return key >= 1 << 30 && key <= 3U << 30; });
  });
}

TEST_CASE("tallies are packed as their own mover sees them") {
  on_each_instruction_set([](std::mt19937_64& random) {
    constexpr std::size_t before = 3;
    std::vector<SingleTally> seen_by_parents(333);
    BlockContent expected;
    expected.resize(before + seen_by_parents.size(), true);
    BlockContent packed = expected;
    for (std::size_t i = 0; i < seen_by_parents.size(); ++i) {
      const int score = static_cast<int>(random() % 129) - 64;
      const auto distance = static_cast<int>(random() % 60);
      const float win = static_cast<float>(random() % 9973) / 9973;
      const float loss = (1 - win) * static_cast<float>(random() % 101) / 100;
      seen_by_parents[i].sums = {loss, win, -40 * win};
      seen_by_parents[i].set_best(-score, distance + 1);
      expected.set_minimax(before + i, score, distance);
      expected.set_random(before + i, win, loss, 40 * win);
    }
    kernels().pack_single_precision(reinterpret_cast<const std::byte*>(seen_by_parents.data()),
                                    before, packed);
    CHECK(packed.class_columns() == expected.class_columns());
  });
}

TEST_CASE("a pattern finds its least key from any key on") {
  for (Bits mask = 0; mask < 32; ++mask) {
    for (Bits key = 0; key < 1024; ++key) {
      const KeyPattern pattern{mask | ~Bits{31}, key / 32 & mask};
      Bits least = key % 32;
      while (least < 32 && (least & mask) != pattern.value) ++least;
      if (pattern.least_from(key % 32).value_or(32) != least) FAIL(mask << " " << key);
    }
  }
  SUCCEED();
}

TEST_CASE("a child that is missing from the next layer is an internal error") {
  const SharedRules game = make_game("tictactoe");
  const auto device = open_host_device({.memory = 1 << 20});
  const MemoryPlan memory("tictactoe", 1 << 30, 2, gpu_needs(*device, 1 << 30, 2), std::nullopt);
  for (const bool on_gpu : {false, true}) {
    const auto solve_over = [&](const std::map<Bits, std::set<Bits>>& slices) {
      const auto backend =
          on_gpu ? make_gpu_backend(*game, *device, memory) : make_cpu_backend(*game);
      const SmallLayer start({{0, {0}}}, true);
      const SmallLayer children(slices, true);
      const Round round({}, children.shards, sizeof(MinimaxTally));
      backend->begin_round(round, TallyKind::minimax);
      backend->back_up(round, TallyKind::minimax, start.shards);
    };
    // A corner, an edge and the centre.
    CHECK_NOTHROW(solve_over({{1, {0}}, {2, {0}}, {16, {0}}}));
    CHECK_THROWS_AS(solve_over({{1, {0}}, {16, {0}}}), InternalError);
    CHECK_THROWS_AS(solve_over({{1, {0}}, {2, {1}}, {16, {0}}}), InternalError);
  }
}

}  // namespace
}  // namespace plybase
