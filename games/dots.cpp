// Dots and Boxes. A position's first word is the lines that are drawn. The low half of its second
// is the mover's boxes, and the high half the opponent's.
#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "games/families.h"

namespace plybase {
namespace {

constexpr int box_bits = 32;

// The cells are the lines across, row by row, then those down, and then the boxes.
Look dots_look(int width, int height) {
  Look look{.ground = Ground::dots, .sides = {{{"A", 'A', Piece::ring}, {"B", 'B', Piece::cross}}}};
  look.lay_out_grid(width + 1, height + 1);
  for (const CellLook& dot : std::exchange(look.cells, {}))
    look.strokes.push_back({dot.centre(), dot.centre()});
  for (const auto& [shape, dx, dy] :
       {std::tuple{Shape::line_across, 1, 0}, {Shape::line_down, 0, 1}, {Shape::box, 1, 1}}) {
    for (int y = 0; y + dy <= height; ++y) {
      for (int x = 0; x + dx <= width; ++x) {
        const std::string name = cell_name(x, y) + "-" + cell_name(x + dx, y + dy);
        look.cells.push_back({shape == Shape::box ? "the box " + name : name, x + dx / 2.0,
                              y + dy / 2.0, false, shape});
      }
    }
  }
  return look;
}

constexpr int lines_of_board(int width, int height) {
  return 2 * width * height + width + height;
}

class Dots final : public GraphRules {
 public:
  explicit Dots(const GameSpec& spec)
      : GraphRules(
            {.name = spec.name,
             .title = fmt::format("Dots and Boxes, {}×{}", spec.width, spec.height),
             .description = fmt::format("On a grid of dots that makes {} by {} boxes, A and B take "
                                        "turns to draw a line between two dots that are side by "
                                        "side. Whoever closes a box takes it and moves again. The "
                                        "score is the difference in boxes.",
                                        spec.width, spec.height),
             .family = "dots",
             .look = dots_look(spec.width, spec.height),
             .width = lines_of_board(spec.width, spec.height) + spec.width * spec.height,
             .actions = lines_of_board(spec.width, spec.height),
             .max_score = spec.width * spec.height,
             .last_stage = lines_of_board(spec.width, spec.height),
             .moves_per_class = lines_of_board(spec.width, spec.height) / 2.0}),
        lines_across_(spec.width * (spec.height + 1)) {
    for (int box = 0; box < max_score(); ++box) {
      const int left = lines_across_ + box + box / spec.width;
      boxes_.push_back(bit(box) | bit(box + spec.width) | bit(left) | bit(left + 1));
    }
    for (int turn = 0; turn < (spec.width == spec.height ? 8 : 4); ++turn)
      symmetries_.emplace_back(images_of_lines(turn));
  }

  State start_state() const override { return {}; }

  MoveList moves(const State& state) const override {
    MoveList list;
    for (const int line : Cells(low_bits(actions()) & ~lines_in(state))) list.add(move_with(line));
    return list;
  }

  State play(const State& state, Move move) const override {
    const Bits lines = lines_in(state) | bit(action_of(move));
    const Bits owners = state.position.opponent;
    const Bits taken = closed_by(lines) & ~(owners | owners >> box_bits);
    if (taken != 0) return {{lines, owners | taken}, state.to_move};
    return {{lines, std::rotl(owners, box_bits)}, other(state.to_move)};
  }

  int final_score(const State& state) const override {
    return count(state.position.opponent) - 2 * count(state.position.opponent >> box_bits);
  }
  std::string why_no_move(const State& state) const override {
    const int boxes = count(state.position.opponent);
    const int lead = final_score_for(Side::first, state);
    return fmt::format("All lines are drawn. Boxes: A {}, B {}.", (boxes + lead) / 2,
                       (boxes - lead) / 2);
  }
  int estimate(const State& state, const Weights& /*weights*/) const override {
    return final_score(state);
  }
  int stage(const State& state) const override { return count(lines_in(state)); }

  // The lines, and how many boxes the mover has. Which ones they are does not matter.
  Position class_of(const State& state) const override {
    Bits least = lines_in(state);
    for (const Symmetry& symmetry : std::span(symmetries_).subspan(1))
      least = std::min(least, symmetry.apply(lines_in(state)));
    return {least, static_cast<Bits>(count(state.position.opponent & low_bits(box_bits)))};
  }
  State state_of_class(Position position) const override {
    const Bits closed = closed_by(position.mover);
    Bits others = closed;
    for (Bits own = 0; own < position.opponent; ++own) others &= others - 1;
    return {{position.mover, (closed ^ others) | others << box_bits}};
  }

  double classes_from(const State& state) const override {
    double leads = 1;
    for (const Bits box : boxes_)
      leads += (box & ~lines_in(state)) == 0 ? 0 : std::ldexp(1, -count(box & ~lines_in(state)));
    return std::ldexp(leads, actions() - stage(state)) /
           static_cast<double>(stage(state) == 0 ? symmetries_.size() : 1);
  }

  Contents contents_of(const State& state) const override {
    Contents contents(look().cells.size());
    for (const int line : Cells(lines_in(state))) contents[line] = 1;
    for (const int place : Cells(state.position.opponent))
      contents[actions() + place % box_bits] =
          number(place < box_bits ? state.to_move : other(state.to_move));
    return contents;
  }

  std::string board_of(const State& state) const override {
    return GraphRules::board_of(state).insert(actions(), "/").insert(lines_across_, "/");
  }

  State state_with(const Contents& contents, Side to_move) const override {
    Bits lines = 0;
    for (int line = 0; line < actions(); ++line) {
      if (contents[line] > 1)
        throw InputError("the line {} is 2, but a line is 1 if it is drawn and else 0",
                         look().cells[line].name);
      lines |= Bits{contents[line]} << line;
    }
    const Position owned =
        state_of_cells({contents.begin() + actions(), contents.end()}, to_move).position;
    for (const int box : Cells(owned.occupied() ^ closed_by(lines))) {
      throw InputError("{} is {}", look().cells[actions() + box].name,
                       has(owned.occupied(), box) ? "taken but not closed" : "closed but nobody's");
    }
    // The turn has passed with each line that closed nothing, and one line may close two boxes.
    if (!share_a_line(owned.mover) && !share_a_line(owned.opponent)) {
      require_turn(to_move, (count(lines) - owned.pieces()) % 2 == 0 ? Side::first : Side::second,
                   fmt::format("the board has {} and {} taken", counted(count(lines), "line"),
                               counted(owned.pieces(), "box")));
    }
    return {{lines, owned.mover | owned.opponent << box_bits}, to_move};
  }

  std::string stage_words() const override { return "lines drawn"; }
  std::string move_name(Move move) const override { return look().cells[action_of(move)].name; }
  MoveLook look_of(const State& /*state*/, Move move) const override {
    return {look().cells[action_of(move)].centre()};
  }

 private:
  static Bits lines_in(const State& state) { return state.position.mover; }

  Bits closed_by(Bits lines) const {
    Bits closed = 0;
    for (int box = 0; box < std::ssize(boxes_); ++box)
      closed |= Bits{(boxes_[box] & ~lines) == 0} << box;
    return closed;
  }

  bool share_a_line(Bits boxes) const {
    Bits sides = 0;
    for (const int box : Cells(boxes)) sides |= boxes_[box];
    return count(sides) < 4 * count(boxes);
  }

  // The bits of `turn` mirror the columns, mirror the rows, and swap the two.
  std::vector<int> images_of_lines(int turn) const {
    const std::vector<CellLook>& cells = look().cells;
    std::vector<int> images;
    for (const CellLook& line : std::span(cells).first(actions())) {
      Spot image{has(turn, 0) ? look().size.x - 1 - line.x : line.x,
                 has(turn, 1) ? look().size.y - 1 - line.y : line.y};
      if (has(turn, 2)) std::swap(image.x, image.y);
      const auto is_there = [&](const CellLook& cell) {
        return cell.x == image.x && cell.y == image.y;
      };
      images.push_back(static_cast<int>(std::ranges::find_if(cells, is_there) - cells.begin()));
    }
    return images;
  }

  int lines_across_;
  // The four lines of each.
  std::vector<Bits> boxes_;
  std::vector<Symmetry> symmetries_;
};

}  // namespace

std::unique_ptr<Game> make_dots(const GameSpec& spec) {
  if (lines_of_board(spec.width, spec.height) > max_cells)
    throw LimitError("{} is too large: the limit is {} lines", spec.name, max_cells);
  return std::make_unique<Dots>(spec);
}

}  // namespace plybase
