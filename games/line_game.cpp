// The line games: K or more in a row wins, or loses with the option `misere`. In Connect Four,
// pieces fall to the lowest free cell.
#include <algorithm>
#include <unordered_set>

#include "base/errors.h"
#include "games/families.h"

namespace plybase {
namespace {

class KInARow final : public Rules {
 public:
  KInARow(const GameSpec& spec, int length, bool gravity)
      : Rules(
            {.name = spec.name,
             .family = Family::line_game,
             .look = gravity ? Look::falling_marks : Look::marks,
             .pieces_fall = gravity,
             .variant = {.is_misere = spec.options.contains("misere"), .line_length = length}},
            Geometry(spec.width, spec.height,
                     gravity ? Geometry::Symmetries::left_right_only : Geometry::Symmetries::all)),
        length_(length),
        line_score_(variant().is_misere ? 1 : -1) {
    add_lines(1, 0);
    if (length == 1) return;
    add_lines(0, 1);
    add_lines(1, 1);
    add_lines(-1, 1);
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
    for (const Bits line : lines_) {
      const int own = count(position.mover & line);
      const int others = count(position.opponent & line);
      if (own == 0 || others == 0) lead += own * own - others * others;
    }
    return -line_score_ * lead;
  }

  std::optional<std::string> why_impossible(const State& state) const override {
    const Position position = state.position;
    const int first = count(state.pieces_of(Side::first));
    const int second = count(state.pieces_of(Side::second));
    if (first != second && first != second + 1) {
      return fmt::format(
          "the counts are {} for the first player and {} for the second, but they "
          "take turns",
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
    if (pieces_fall() && !can_unwind(position, dead_ends)) {
      return "no order of alternating moves stacks the pieces like this";
    }
    return std::nullopt;
  }

  void describe_slice(Bits occupied, SliceRules& out) const override {
    out.candidates = open_cells(occupied);
    out.must_capture = false;
    out.ending_lines.clear();
    out.line_score = line_score_;
    for (const Bits line : lines_) {
      if ((line & occupied) == line) out.ending_lines.push_back(line);
    }
    out.score_by_pieces.assign(count(occupied) + 1, 0);
  }

  void list_captures(Bits /*occupied*/, int /*cell*/, std::vector<Capture>& out) const override {
    out.clear();
  }

 private:
  struct Direction {
    int step;
    Bits line_starts;
  };

  void add_lines(int dx, int dy) {
    const Geometry& board = geometry();
    Direction direction{board.cell(dx, dy), 0};
    for (int cell = 0; cell < board.cells(); ++cell) {
      const int reach = length_ - 1;
      if (!board.contains(board.column(cell) + dx * reach, board.row(cell) + dy * reach)) continue;
      direction.line_starts |= bit(cell);
      Bits line = 0;
      for (int i = 0; i < length_; ++i) line |= bit(cell + i * direction.step);
      lines_.push_back(line);
    }
    if (direction.line_starts != 0) directions_.push_back(direction);
  }

  bool has_line(Bits pieces) const {
    Bits found = 0;
    for (const Direction& direction : directions_) {
      Bits starts = direction.line_starts;
      for (int i = 0; i < length_; ++i) starts &= pieces >> (i * direction.step);
      found |= starts;
    }
    return found != 0;
  }

  // The bottom row, and the cells on top of a piece.
  Bits supported(Bits occupied) const {
    const Bits all = geometry().all();
    return occupied >> geometry().width() | (all ^ all >> geometry().width());
  }

  Bits open_cells(Bits occupied) const {
    return (pieces_fall() ? supported(occupied) : geometry().all()) & ~occupied;
  }

  // The opponent's pieces that can have been the last move of a game not won before.
  Bits last_moves(Position position) const {
    Bits cells = position.opponent;
    if (pieces_fall()) cells &= ~(position.occupied() << geometry().width());
    if (!has_line(position.opponent)) return cells;
    for (const Bits line : lines_) {
      if ((position.opponent & line) == line) cells &= line;
    }
    return cells;
  }

  // Takes moves back until the board is empty. A position too tangled to settle quickly gets the
  // benefit of the doubt: its values are well defined either way.
  bool can_unwind(Position position, std::unordered_set<Bits>& dead_ends) const {
    constexpr std::size_t most_dead_ends = 200'000;
    if (position.occupied() == 0 || dead_ends.size() > most_dead_ends) return true;
    if (dead_ends.contains(position.occupied())) return false;
    for (const int cell : Cells(last_moves(position))) {
      if (can_unwind({position.opponent ^ bit(cell), position.mover}, dead_ends)) return true;
    }
    dead_ends.insert(position.occupied());
    return false;
  }

  int length_;
  // For the side to move, once the other has a line.
  int line_score_;
  std::vector<Direction> directions_;
  std::vector<Bits> lines_;
};

void check_line_fits(const GameSpec& spec) {
  if (spec.number >= 1 && spec.number <= std::max(spec.width, spec.height)) return;
  throw InputError("{}: a line of {} does not fit a {}x{} board", spec.name, spec.number,
                   spec.width, spec.height);
}

}  // namespace

std::unique_ptr<Rules> make_mnk(const GameSpec& spec) {
  check_line_fits(spec);
  return std::make_unique<KInARow>(spec, spec.number, false);
}

std::unique_ptr<Rules> make_connect(const GameSpec& spec) {
  // Connect Four is a game on any board, though on the smallest always a draw.
  if (spec.number != 4) check_line_fits(spec);
  return std::make_unique<KInARow>(spec, spec.number, true);
}

}  // namespace plybase
