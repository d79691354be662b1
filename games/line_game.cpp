// The line games: whoever first holds a whole line wins, or loses with the option `misere`. In
// Connect Four, pieces fall to the lowest free cell.
#include "games/line_game.h"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "base/request_clock.h"
#include "games/families.h"
#include "games/morris.h"

namespace plybase {
namespace {

// 0 if it leaves the board, or comes round to a cell of its own.
Bits run_from(const LineGameSpec& spec, int cell, int dx, int dy) {
  Bits run = 0;
  for (int i = 0; i < spec.run_length; ++i) {
    int x = cell % spec.width + i * dx;
    int y = cell / spec.width + i * dy;
    if (spec.wraps) x = (x % spec.width + spec.width) % spec.width;
    if (spec.wraps && !spec.falls) y %= spec.height;
    if (x < 0 || x >= spec.width || y >= spec.height) return 0;
    run |= bit(y * spec.width + x);
  }
  return count(run) == spec.run_length ? run : 0;
}

class LineGame final : public Rules {
 public:
  LineGame(const LineGameSpec& spec, const std::vector<Bits>& all_lines)
      : Rules(
            {.name = spec.name,
             .family = Family::line_game,
             .look = spec.falls ? Look{.style = Style::falling_marks,
                                       .ground = Ground::rack,
                                       .picks_column = true}
                                : Look{},
             .pieces_fall = spec.falls,
             .variant = {.is_misere = spec.is_misere,
                         .line_length =
                             spec.further_lines.empty() && spec.blocked == 0 && !spec.wraps
                                 ? spec.run_length
                                 : 0},
             .lines = all_lines,
             .definition = spec.definition},
            Geometry(spec.width, spec.height,
                     spec.falls ? Geometry::Symmetries::left_right_only : Geometry::Symmetries::all,
                     spec.blocked, all_lines)),
        line_score_(spec.is_misere ? 1 : -1),
        spec_(spec) {
    for (const auto& [cells, starts] : shapes_of(all_lines)) {
      if (count(starts) >= count(cells)) {
        shapes_.push_back({cells, starts});
      } else {
        for (const int start : Cells(starts)) single_lines_.push_back(cells << start);
      }
    }
  }

  Position start() const override { return {}; }

  Bits placements(Position position) const override {
    return has_line(position.opponent) ? 0 : open_cells(position.occupied());
  }

  Position place(Position position, int cell) const override {
    return {position.opponent, position.mover | bit(cell)};
  }

  int final_score(Position position) const override {
    return has_line(position.opponent) ? line_score_ : 0;
  }

  // A line that only one player has entered counts the square of that player's pieces in it.
  int estimate(Position position, const Weights& /*weights*/) const override {
    int lead = 0;
    for (const Bits line : lines()) {
      const int own = count(position.mover & line);
      const int others = count(position.opponent & line);
      if (own == 0 || others == 0) lead += own * own - others * others;
    }
    return -line_score_ * lead;
  }

  std::optional<std::string> why_impossible(const State& state) const override {
    const Position position = state.position;
    if ((position.occupied() & geometry().blocked()) != 0) return "a piece is on a blocked cell";
    const int first = count(state.pieces_of(Side::first));
    const int second = count(state.pieces_of(Side::second));
    if (first != second && first != second + 1) {
      return fmt::format(
          "the counts are {} for the first player and {} for the second, but they take turns",
          first, second);
    }
    if (in_turn(position).to_move != state.to_move) {
      return fmt::format("with counts of {} and {} it is player {}'s turn, not player {}'s", first,
                         second, number(other(state.to_move)), number(state.to_move));
    }
    if (pieces_fall() && (position.occupied() & ~supported(position.occupied())) != 0) {
      return "a piece floats above an empty cell";
    }
    if (has_line(position.mover) && has_line(position.opponent)) return "both players have a line";
    if (has_line(position.mover) || (has_line(position.opponent) && last_moves(position) == 0)) {
      return line_score_ < 0 ? "play went on after a win" : "play went on after a loss";
    }
    std::unordered_set<Bits> dead_ends;
    Pacer pacer;
    if (pieces_fall() && !can_unwind(position, dead_ends, pacer)) {
      return "no order of alternating moves stacks the pieces like this";
    }
    return std::nullopt;
  }

  void describe_slice(Bits occupied, SliceRules& out) const override {
    out.candidates = open_cells(occupied);
    out.must_capture = false;
    out.ending_lines.clear();
    out.line_score = line_score_;
    for (const Bits line : lines()) {
      if ((line & occupied) == line) out.ending_lines.push_back(line);
    }
    out.score_by_pieces.assign(count(occupied) + 1, 0);
  }

  void list_captures(Bits /*occupied*/, int /*cell*/, std::vector<Capture>& out) const override {
    out.clear();
  }

  std::string title() const override { return title_of(spec_); }
  std::string description() const override { return description_of(spec_, *this); }

  std::string why_no_placement(const State& state) const override {
    // A rules file's lines may have any shape.
    const std::string line =
        definition().empty() ? fmt::format("{} in a row", spec_.run_length) : "a line";
    if (!has_line(state.position.opponent))
      return fmt::format("The board is full, and nobody has {}.", line);
    return fmt::format("{} made {}{}.", look().side(other(state.to_move)).name, line,
                       spec_.is_misere ? ", which loses" : "");
  }

 private:
  bool has_line(Bits pieces) const {
    Bits found = 0;
    for (const LineShape& shape : shapes_) {
      Bits starts = shape.starts;
      for (const int step : Cells(shape.cells)) starts &= pieces >> step;
      found |= starts;
    }
    return found != 0 ||
           std::ranges::any_of(single_lines_, [&](Bits line) { return (pieces & line) == line; });
  }

  // The bottom row and the cells on top of a piece. A piece falls past a blocked cell.
  Bits supported(Bits occupied) const {
    const Geometry& board = geometry();
    Bits cells = occupied >> board.width() | (board.all() ^ board.all() >> board.width());
    for (Bits passed = cells & board.blocked(); passed != 0; passed &= board.blocked())
      cells |= passed >>= board.width();
    return cells;
  }

  Bits open_cells(Bits occupied) const {
    return (pieces_fall() ? supported(occupied) : geometry().all()) & ~occupied &
           ~geometry().blocked();
  }

  // The opponent's pieces that can have been the last move of a game not won before.
  Bits last_moves(Position position) const {
    Bits cells = position.opponent;
    for (Bits below = pieces_fall() ? position.occupied() : 0; below != 0;
         below &= geometry().blocked())
      cells &= ~(below <<= geometry().width());
    if (!has_line(position.opponent)) return cells;
    for (const Bits line : lines()) {
      if ((position.opponent & line) == line) cells &= line;
    }
    return cells;
  }

  // Takes moves back until the board is empty. A position too tangled to settle quickly gets the
  // benefit of the doubt: its values are well defined either way.
  bool can_unwind(Position position, std::unordered_set<Bits>& dead_ends, Pacer& pacer) const {
    constexpr std::size_t most_dead_ends = 200'000;
    if (position.occupied() == 0 || dead_ends.size() > most_dead_ends) return true;
    if (dead_ends.contains(position.occupied())) return false;
    pacer.add(work_per_move());
    for (const int cell : Cells(last_moves(position))) {
      if (can_unwind({position.opponent ^ bit(cell), position.mover}, dead_ends, pacer))
        return true;
    }
    dead_ends.insert(position.occupied());
    return false;
  }

  // For the side to move, once the other has a line.
  int line_score_;
  std::vector<LineShape> shapes_;
  std::vector<Bits> single_lines_;
  LineGameSpec spec_;
};

LineGameSpec spec_of_name(const GameSpec& name, bool falls) {
  return {.name = name.name,
          .width = name.width,
          .height = name.height,
          .run_length = name.number,
          .falls = falls,
          .wraps = name.options.contains("wrap"),
          .is_misere = name.options.contains("misere")};
}

void check_line_fits(const GameSpec& spec) {
  if (spec.number >= 1 && spec.number <= std::max(spec.width, spec.height)) return;
  throw InputError("{}: a line of {} does not fit a {}x{} board", spec.name, spec.number,
                   spec.width, spec.height);
}

}  // namespace

std::vector<LineShape> shapes_of(const std::vector<Bits>& lines) {
  std::map<Bits, Bits> starts_by_shape;
  for (const Bits line : lines) starts_by_shape[line >> std::countr_zero(line)] |= line & -line;
  std::vector<LineShape> shapes;
  shapes.reserve(starts_by_shape.size());
  for (const auto& [cells, starts] : starts_by_shape) shapes.push_back({cells, starts});
  return shapes;
}

std::vector<Bits> lines_of(const LineGameSpec& spec) {
  std::vector<Bits> lines = spec.further_lines;
  for (int cell = 0; cell < spec.width * spec.height; ++cell) {
    for (const auto& [dx, dy] : {std::pair{1, 0}, {0, 1}, {1, 1}, {-1, 1}})
      lines.push_back(run_from(spec, cell, dx, dy));
  }
  std::erase_if(lines, [&](Bits line) { return line == 0 || (line & spec.blocked) != 0; });
  std::ranges::sort(lines);
  lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  return lines;
}

std::unique_ptr<Rules> make_line_game(const LineGameSpec& spec) {
  return std::make_unique<LineGame>(spec, lines_of(spec));
}

std::unique_ptr<Game> make_mnk(const GameSpec& spec) {
  check_line_fits(spec);
  if (spec.options.contains("vanishing")) return make_vanishing(spec_of_name(spec, false));
  return make_line_game(spec_of_name(spec, false));
}

std::unique_ptr<Game> make_connect(const GameSpec& spec) {
  // Connect Four is a game on any board, though on the smallest always a draw.
  if (spec.number != 4) check_line_fits(spec);
  return make_line_game(spec_of_name(spec, true));
}

}  // namespace plybase
