#include "games/look.h"

#include "games/geometry.h"

namespace plybase {

void Look::lay_out_grid(int width, int height, Bits blocked) {
  size = {1.0 * width, 1.0 * height};
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x)
      cells.push_back({cell_name(x, y), 1.0 * x, 1.0 * y, has(blocked, y * width + x)});
  }
  for (int x = 0; x < width; ++x) {
    columns.push_back(cell_name(x, 0).substr(0, 1));
    labels.push_back({columns.back(), {x + 0.5, 0}, LabelLook::Place::above});
  }
  for (int y = 0; y < height; ++y) {
    rows.push_back(std::to_string(y + 1));
    labels.push_back({rows.back(), {0, y + 0.5}, LabelLook::Place::left});
  }
}

}  // namespace plybase
