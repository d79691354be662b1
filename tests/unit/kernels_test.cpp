// The builder's inner loops against plain ones, on every instruction set, and its checks on itself.
#include "builder/cpu/kernels.h"

#include <hwy/targets.h>

#include <numeric>
#include <set>

#include "builder/cpu/run_solver.h"
#include "catch.h"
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

std::vector<Word> first(const Batch& batch, std::size_t size) {
  return {batch.data(), batch.data() + size};
}

std::vector<RankedWord> index_of(const std::set<Word>& keys, int pieces) {
  std::vector<Word> bitmap(KeySet::groups_for(pieces) * 32);
  for (const Word key : keys) bitmap[key / 32] |= Word{1} << key % 32;
  std::vector<RankedWord> words;
  REQUIRE(kernels::index_bitmap(bitmap.data(), KeySet::groups_for(pieces), words) == keys.size());
  return words;
}

TEST_CASE("a key set ranks and lists its keys, and knows those that it lacks") {
  on_each_instruction_set([](std::mt19937_64& random) {
    for (const int pieces : {3, 11, 20}) {
      std::set<Word> keys;
      for (int i = 0; i < std::min(1500, 1 << (pieces - 1)); ++i)
        keys.insert(random() & low_bits(pieces));
      const std::vector<RankedWord> words = index_of(keys, pieces);
      const KeySet set(words, pieces);
      const std::vector<Word> sorted(keys.begin(), keys.end());
      const Word skipped = keys.size() / 3;
      Batch batch{};
      set.list(skipped, keys.size() - skipped, batch.data());
      CHECK(first(batch, keys.size() - skipped) ==
            std::vector(sorted.begin() + skipped, sorted.end()));
      CHECK_THROWS_AS(set.list(1, keys.size(), batch.data()), InternalError);

      std::vector<Word> ranks(keys.size() - skipped);
      std::iota(ranks.begin(), ranks.end(), skipped);
      set.replace_by_ranks(batch.data(), ranks.size());
      CHECK(first(batch, ranks.size()) == ranks);
      for (int trial = 0; trial < 50; ++trial) {
        batch[0] = random() & low_bits(pieces);
        if (!keys.contains(batch[0]))
          CHECK_THROWS_AS(set.replace_by_ranks(batch.data(), 1), InternalError);
      }
    }
  });
}

TEST_CASE("a slice's move gives the children of the plain rules, for any number of positions") {
  const SharedRules game = make_game("othello-6x4");
  on_each_instruction_set([&](std::mt19937_64& random) {
    for (const State& state : random_game(*game, random)) {
      const Word slice = slice_of(game->geometry(), state.position.occupied());
      const std::size_t size = random() % 70;
      Batch movers{};
      Batch tags{};
      for (Word& mover : movers) mover = random() & slice;
      std::iota(tags.begin(), tags.end(), 0);
      for (const int cell : Cells(game->geometry().around(slice))) {
        std::vector<Word> keys;
        std::vector<Word> parents;
        for (Word i = 0; i < size; ++i) {
          const Position position{movers[i], slice ^ movers[i]};
          if (!has(game->placements(position), cell)) continue;
          keys.push_back(key_in_slice(game->class_of(game->place(position, cell))));
          parents.push_back(i);
        }
        SliceMove move;
        move.prepare(*game, slice, true, cell);
        Batch found_keys{};
        Batch found_parents{};
        const std::size_t legal =
            move.apply(movers.data(), tags.data(), size, found_keys.data(), found_parents.data());
        REQUIRE(first(found_keys, legal) == keys);
        REQUIRE(first(found_parents, legal) == parents);
      }
    }
  });
}

TEST_CASE("marks and selection") {
  on_each_instruction_set([](std::mt19937_64& random) {
    constexpr std::size_t size = 333;
    Batch movers{};
    for (Word& mover : movers) mover = random();
    std::vector<Word> without_line;
    std::vector<Word> capturing;
    for (const Word mover : first(movers, size)) {
      if ((mover & 7) != 0 && (mover & 0xC0000000) != 0) without_line.push_back(mover);
      if ((mover & 7) == 4) capturing.push_back(mover);
    }
    Batch marks{};
    Batch picked{};
    kernels::mark_lines(std::vector<Bits>{7, 0xC0000000}, movers.data(), size, marks.data());
    CHECK(first(picked, kernels::select(movers.data(), marks.data(), false, size, picked.data())) ==
          without_line);
    kernels::mark_captures(std::vector<Capture>{{3, 4}}, movers.data(), size, marks.data());
    CHECK(first(picked, kernels::select(movers.data(), marks.data(), true, size, picked.data())) ==
          capturing);
  });
}

// A layer in which each slice has one key.
void fill(Layer& layer, int pieces, const std::vector<std::pair<Word, Word>>& slices_and_keys) {
  layer.words.grow_and_discard(64);
  layer.size = {static_cast<std::uint64_t>(pieces), slices_and_keys.size()};
  layer.slices.clear();
  for (const auto& [occupied, key] : slices_and_keys) {
    const std::vector<RankedWord> words = index_of({key}, pieces);
    const std::size_t index = layer.slices.size();
    std::ranges::copy(words, layer.words.data() + index * words.size());
    layer.slices.push_back({occupied, 1, index, index * words.size(), words.size()});
  }
}

TEST_CASE("a child that is missing from the next layer is an internal error") {
  const SharedRules game = make_game("tictactoe");
  Layer start;
  fill(start, 0, {{0, 0}});
  const auto solve_over = [&](const std::vector<std::pair<Word, Word>>& slices_and_keys) {
    Layer children;
    fill(children, 1, slices_and_keys);
    std::array<MinimaxTally, 4> values{};
    for (MinimaxTally& value : values) value.set_best(0, 1);
    std::make_unique<RunSolver<MinimaxTally>>(*game)->solve(start, 0, 1, values.data(), children,
                                                            &values[1]);
  };
  // A corner, an edge and the centre.
  CHECK_NOTHROW(solve_over({{1, 0}, {2, 0}, {16, 0}}));
  CHECK_THROWS_AS(solve_over({{1, 0}, {16, 0}}), InternalError);
  CHECK_THROWS_AS(solve_over({{1, 0}, {2, 1}, {16, 0}}), InternalError);
}

}  // namespace

}  // namespace plybase
