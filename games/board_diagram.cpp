#include "games/board_diagram.h"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace plybase {
namespace {

class Diagram {
 public:
  Diagram(const Look& look, std::size_t widest) : look_(look) {
    const bool has_half_steps = look.ground == Ground::dots || look.ground == Ground::pits;
    rows_per_cell_ = has_half_steps ? 2 : look.ground == Ground::hexagons ? 2 / std::sqrt(3) : 1;
    columns_per_cell_ = static_cast<double>(widest + 1);
    if (look.ground == Ground::dots) columns_per_cell_ *= 2;
    if (look.ground == Ground::hexagons) columns_per_cell_ = 2 * std::ceil(columns_per_cell_ / 2);
    for (const LabelLook& label : look.labels) {
      using enum LabelLook::Place;
      // Each stands by the cell that it belongs to.
      const Spot cell{label.at.x + (label.place == left ? 0.5 : 0),
                      label.at.y + (label.place == above   ? 0.5
                                    : label.place == below ? -0.5
                                                           : 0)};
      const int row = row_of(cell) + (label.place == above ? -1 : label.place == below ? 1 : 0);
      const auto gap = static_cast<int>(label.text.size() + 1 + widest / 2);
      write(row, label.place == left ? column_of(cell) - gap : column_of(cell), label.text);
    }
  }

  // Centred on the spot.
  void put(Spot at, const std::string& text) {
    write(row_of(at), column_of(at) - static_cast<int>(text.size() / 2), text);
  }

  void put_cell(const CellLook& cell, int content) {
    const Spot at = cell.centre();
    const char mark = look_.sides[(content + 1) % 2].mark;
    switch (cell.shape) {
      case Shape::cell:
        if (content == 0) return put(at, cell.is_blocked ? "#" : ".");
        write(row_of(at), column_of(at),
              mark + (look_.shows_ages ? std::to_string((content + 1) / 2) : ""));
        return;
      case Shape::pit:
      case Shape::store:
        return put(at, std::to_string(content));
      case Shape::line_across:
        return put(at, std::string(content * static_cast<std::size_t>(columns_per_cell_ - 1), '-'));
      case Shape::line_down:
        return put(at, std::string(content, '|'));
      case Shape::box:
        return put(at, std::string(content == 0 ? 0 : 1, mark));
      case Shape::heap:
        for (int object = 0; object < content; ++object) put({at.x + object, at.y}, "o");
    }
  }

  std::string text() const {
    std::vector<std::string> lines(letters_.rbegin()->first.first - letters_.begin()->first.first +
                                   1);
    for (const auto& [place, letter] : letters_) {
      std::string& line = lines[place.first - letters_.begin()->first.first];
      if (letter == ' ') continue;
      line.resize(place.second - first_column_, ' ');
      line += letter;
    }
    return join(lines, "\n");
  }

 private:
  int row_of(Spot at) const { return static_cast<int>(std::lround((at.y - 0.5) * rows_per_cell_)); }
  int column_of(Spot at) const {
    return static_cast<int>(std::lround((at.x - 0.5) * columns_per_cell_));
  }
  void write(int row, int column, const std::string& text) {
    first_column_ = std::min(first_column_, column);
    for (const char letter : text) letters_[{row, column++}] = letter;
  }

  const Look& look_;
  double rows_per_cell_;
  double columns_per_cell_;
  std::map<std::pair<int, int>, char> letters_;
  int first_column_ = 0;
};

}  // namespace

std::string board_diagram(const Game& game, const State& state,
                          const std::map<Move, std::string>& notes) {
  const Look& look = game.look();
  std::size_t widest = look.ground == Ground::pits ? 3 : look.shows_ages ? 2 : 1;
  for (const auto& [move, note] : notes) widest = std::max(widest, note.size());
  Diagram diagram(look, widest);
  const Contents contents = game.contents_of(state);
  for (std::size_t cell = 0; cell < contents.size(); ++cell)
    diagram.put_cell(look.cells[cell], contents[cell]);
  for (const StrokeLook& dot : look.strokes) {
    if (look.ground == Ground::dots) diagram.put(dot.from, "+");
  }
  for (const auto& [move, note] : notes)
    diagram.put(game.look_of(state, move).at, fmt::format("{:^{}}", note, widest));
  return diagram.text();
}

}  // namespace plybase
