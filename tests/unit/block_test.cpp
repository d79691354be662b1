#include "schema/block.h"

#include "catch.h"
#include "support.h"

namespace plybase {
namespace {

TEST_CASE("a block gives back what was put in, on boards of up to 64 cells") {
  std::mt19937_64 random(6);
  for (const char* name : {"mnk-5x5-4", "othello-8x4", "othello-8x8"}) {
    const SharedRules game = make_game(name);
    const int most = game->max_score();
    const int cells = game->geometry().cells();
    BlockContent content;
    content.resize(3000, true);
    std::vector<ClassRecord> expected;
    for (const Bits occupied : {low_bits(cells - 1), low_bits(cells - 1) << 1}) {
      content.slices.push_back({occupied, 1500});
      for (Bits i = 0, key = 0; i < 1500;
           ++i, key += 1 + random() % (bit(cells - 12) >> random() % 12)) {
        // Simple fractions and arbitrary ones, so that every kind of number occurs.
        const auto fraction = [&] {
          return i % 2 == 0 ? static_cast<float>(random() % 5) / 4
                            : static_cast<float>(random() % 9973) / 9973;
        };
        const float win = fraction();
        const float loss = (1 - win) * fraction();
        const float mean = most == 1 ? win - loss : static_cast<float>(most) * (2 * fraction() - 1);
        const int score = static_cast<int>(random() % (2 * most + 1)) - most;
        const auto distance = static_cast<int>(random() % cells);
        content.keys[expected.size()] = key;
        content.set_minimax(expected.size(), score, distance);
        content.set_random(expected.size(), win, loss, mean);
        expected.push_back({position_in_slice(occupied, key),
                            {score, distance, RandomPlay{win, 1.0 - win - loss, loss, mean}}});
      }
    }

    const EncodedBlock encoded = encode_block(content, most);
    Block block(encoded.data, *game);
    CHECK(block.content_hash() == encoded.content_hash);
    REQUIRE(block.size() == expected.size());
    for (std::size_t index = 0; index < expected.size(); ++index) {
      REQUIRE(block.keys().position(index) == expected[index].position);
      REQUIRE(block.keys().find(expected[index].position) == index);
      REQUIRE(agree_when_rounded(expected[index].values, block.values(index)));
    }
    CHECK_FALSE(block.keys().find(position_in_slice(low_bits(cells - 1), low_bits(cells - 1))));
    CHECK_THROWS_AS(Block(encoded.data.substr(0, encoded.data.size() - 1), *game).values(0),
                    BadBlock);
  }
}

}  // namespace
}  // namespace plybase
