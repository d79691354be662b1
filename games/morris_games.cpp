// The morris games that have names.
#include "games/families.h"
#include "games/morris.h"

namespace plybase {
namespace {

std::unique_ptr<Game> three_in_a_row(const GameSpec& name, int pieces, const char* title) {
  MorrisSpec spec{{name.name, 3, 3, 3}, pieces, Movement::slide};
  for (const int corner : {0, 2, 6, 8}) spec.links.push_back(bit(corner) | bit(4));
  spec.title = title;
  return make_morris(spec);
}

}  // namespace

std::unique_ptr<Game> make_tapatan(const GameSpec& name) {
  return three_in_a_row(name, 3, "Tapatan");
}

std::unique_ptr<Game> make_achi(const GameSpec& name) {
  return three_in_a_row(name, 4, "Achi");
}

std::unique_ptr<Game> make_teeko(const GameSpec& name) {
  constexpr int width = 5;
  const bool is_advanced = !name.options.empty();
  MorrisSpec spec{{name.name, width, width, 4}, 4, Movement::king};
  for (int side = 1; side <= (is_advanced ? width - 1 : 1); ++side) {
    for (int cell = 0; cell < width * (width - side); ++cell) {
      if (cell % width + side < width)
        spec.further_lines.push_back((1 | bit(side)) * (1 | bit(side * width)) << cell);
    }
  }
  spec.title = is_advanced ? "Advanced Teeko" : "Teeko";
  spec.shapes = is_advanced ? "the corners of any upright square" : "a square of 2 by 2";
  return make_morris(spec);
}

std::unique_ptr<Game> make_vanishing(const LineGameSpec& lines) {
  MorrisSpec spec{lines, lines.run_length, Movement::vanish};
  spec.title = title_of(lines) + ", vanishing";
  return make_morris(spec);
}

}  // namespace plybase
