// Othello on any rectangle, with the options `tournament`, `parallel` and `misere`.
#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "games/families.h"

namespace plybase {
namespace {

class Othello final : public Rules {
 public:
  explicit Othello(const GameSpec& spec)
      : Rules({.name = spec.name,
               .family = Family::othello,
               .look = {.style = Style::discs,
                        .ground = Ground::felt,
                        .sides = {{{"Black", 'X', Piece::black_disc},
                                   {"White", 'O', Piece::white_disc}}}},
               .has_passes = true,
               .has_captures = true,
               .max_score = spec.width * spec.height,
               .takes_weights = true,
               .variant = {spec.options.contains("misere"), spec.options.contains("tournament")}},
              Geometry(spec.width, spec.height, Geometry::Symmetries::all)),
        empties_go_to_winner_(variant().empties_go_to_winner),
        misere_(variant().is_misere),
        starts_parallel_(spec.options.contains("parallel")) {
    const Geometry& board = geometry();
    const int width = board.width();
    const Bits top_left = bit(board.cell(width / 2 - 1, board.height() / 2 - 1));
    const Bits block = top_left * 3 | (top_left * 3) << width;
    const Bits black =
        starts_parallel_ ? (top_left * 3) << width : top_left << 1 | top_left << width;
    start_ = {black, block ^ black};

    Bits inner_columns = 0;
    for (int cell = 0; cell < board.cells(); ++cell) {
      const int x = board.column(cell);
      const int y = board.row(cell);
      if (x > 0 && x < width - 1) {
        inner_columns |= bit(cell);
      } else if (y == 0 || y == board.height() - 1) {
        corners_ |= bit(cell);
      }
      rays_.push_back(rays_from(x, y));
    }
    beside_corners_ = board.around(corners_);
    axes_ = {{{1, inner_columns},
              {width, board.all()},
              {width - 1, inner_columns},
              {width + 1, inner_columns}}};
    longest_run_ = std::max(width, board.height()) - 2;
  }

  Position start() const override { return start_; }

  // Grows runs of the opponent's discs outwards from the mover's, along all axes at once.
  Bits placements(Position position) const override {
    Bits found = 0;
#pragma GCC unroll 4
    for (const Axis& axis : axes_) {
      const Bits flippable = position.opponent & axis.flippable;
      Bits up = flippable & position.mover << axis.step;
      Bits down = flippable & position.mover >> axis.step;
      for (int length = 1; length < longest_run_; ++length) {
        up |= flippable & up << axis.step;
        down |= flippable & down >> axis.step;
      }
      found |= up << axis.step | down >> axis.step;
    }
    return found & geometry().all() & ~position.occupied();
  }

  // On each ray, the nearest cell that is not the opponent's must be the mover's.
  Position place(Position position, int cell) const override {
    Bits flipped = 0;
    for (const Bits ray : rays_[cell].rising) {
      const Bits stops = ray & ~position.opponent;
      const Bits anchor = stops & -stops & position.mover;
      flipped |= ray & (anchor - static_cast<Bits>(anchor != 0));
    }
    for (const Bits ray : rays_[cell].falling) {
      const Bits stops = ray & ~position.opponent;
      const Bits anchor = bit(63 - std::countl_zero(stops | 1)) & stops & position.mover;
      flipped |= ray & -(anchor << 1);
    }
    return {position.opponent ^ flipped, position.mover | flipped | bit(cell)};
  }

  int final_score(Position position) const override {
    return score_of(count(position.mover), count(position.opponent));
  }

  int estimate(Position position, const Weights& weights) const override {
    const auto sum = [&](Bits discs) {
      return weights.corner * count(discs & corners_) +
             weights.beside * count(discs & beside_corners_) +
             weights.other * count(discs & ~(corners_ | beside_corners_));
    };
    const int lead = sum(position.mover) - sum(position.opponent);
    return misere_ ? -lead : lead;
  }

  // Composed problems need not be reachable, so only what no arrangement of colours can mend is
  // refused. On an odd side the start is off centre, and any image of it will do.
  std::optional<std::string> why_impossible(const State& state) const override {
    const Bits occupied = state.position.occupied();
    for (const Symmetry& symmetry : geometry().symmetries()) {
      Bits joined = symmetry.apply(start_.occupied());
      if ((joined & ~occupied) != 0) continue;
      while (const Bits more = geometry().around(joined) & occupied) joined |= more;
      if (joined == occupied) return std::nullopt;
      return "some discs are cut off from those in the centre";
    }
    return "one of the four starting cells in the centre is empty";
  }

  void describe_slice(Bits occupied, SliceRules& out) const override {
    out.candidates = geometry().around(occupied);
    out.must_capture = true;
    out.ending_lines.clear();
    out.score_by_pieces.clear();
    const int discs = count(occupied);
    for (int own = 0; own <= discs; ++own) {
      out.score_by_pieces.push_back(score_of(own, discs - own));
    }
  }

  void list_captures(Bits occupied, int cell, std::vector<Capture>& out) const override {
    out.clear();
    const auto follow = [&](Bits ray, auto nearest) {
      for (Bits run = 0; (nearest(ray) & occupied) != 0;) {
        const Bits next = nearest(ray);
        if (run != 0) out.push_back({run, next});
        run |= next;
        ray ^= next;
      }
    };
    for (const Bits ray : rays_[cell].rising) follow(ray, [](Bits rest) { return rest & -rest; });
    for (const Bits ray : rays_[cell].falling) {
      follow(ray, [](Bits rest) { return std::bit_floor(rest); });
    }
  }

  std::string title() const override {
    const std::string size = fmt::format(", {}×{}", geometry().width(), geometry().height());
    return "Othello" + (size == ", 8×8" ? "" : size) +
           (empties_go_to_winner_ ? ", tournament scoring" : "") +
           (starts_parallel_ ? ", parallel start" : "") + (misere_ ? ", misère" : "");
  }

  std::string description() const override {
    return fmt::format(
        "On a board {} wide and {} high, Black has discs on {} and moves first, and White has {}. "
        "A move places a disc so that it and another of its colour enclose a straight run of the "
        "other side's discs, across, down or diagonally, and flips every such run. A side with no "
        "move passes, and the game ends when neither side has one. The side with {} discs wins by "
        "the difference{}.",
        geometry().width(), geometry().height(),
        join(cell_names(geometry(), start_.mover), " and "),
        join(cell_names(geometry(), start_.opponent), " and "), misere_ ? "fewer" : "more",
        empties_go_to_winner_ ? ", to which the empty cells are added" : "");
  }

  std::string why_no_placement(const State& state) const override {
    if (status(state.position) == Status::pass)
      return look().side(state.to_move).name + " has no move that flips a disc.";
    const bool is_full = geometry().empties(state.position) == 0;
    const bool is_won = final_score(state.position) != 0;
    return fmt::format(
        "{} Discs: Black {}, White {}.{}{}",
        is_full ? "The board is full." : "Neither side can move.",
        count(state.pieces_of(Side::first)), count(state.pieces_of(Side::second)),
        is_won && misere_ ? " Fewer wins." : "",
        is_won && !is_full && empties_go_to_winner_ ? " Empty cells add to the margin." : "");
  }

 private:
  struct Axis {
    int step;
    // Leaving out the side columns keeps a run from wrapping into the next row.
    Bits flippable;
  };
  // The cells in line with one cell, towards higher and towards lower numbers.
  struct Rays {
    std::array<Bits, 4> rising;
    std::array<Bits, 4> falling;
  };

  Rays rays_from(int column, int row) const {
    const auto ray = [&](int dx, int dy) {
      Bits cells = 0;
      for (int x = column + dx, y = row + dy; geometry().contains(x, y); x += dx, y += dy) {
        cells |= bit(geometry().cell(x, y));
      }
      return cells;
    };
    return {{ray(1, 0), ray(-1, 1), ray(0, 1), ray(1, 1)},
            {ray(-1, 0), ray(1, -1), ray(0, -1), ray(-1, -1)}};
  }

  int score_of(int own, int others) const {
    int lead = own - others;
    if (empties_go_to_winner_) lead += sign(lead) * (geometry().cells() - own - others);
    return misere_ ? -lead : lead;
  }

  bool empties_go_to_winner_;
  bool misere_;
  bool starts_parallel_;
  Position start_;
  Bits corners_ = 0;
  Bits beside_corners_ = 0;
  std::array<Axis, 4> axes_{};
  int longest_run_ = 0;
  std::vector<Rays> rays_;
};

}  // namespace

std::unique_ptr<Game> make_othello(const GameSpec& spec) {
  if (spec.width < 2 || spec.height < 2) {
    throw InputError("{} has no room for the four starting discs", spec.name);
  }
  return std::make_unique<Othello>(spec);
}

}  // namespace plybase
