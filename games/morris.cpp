#include "games/morris.h"

#include <algorithm>

#include "base/text.h"

namespace plybase {
namespace {

// So that a board is still digits.
constexpr int most_vanishing_pieces = 4;

class Morris : public GraphRules {
 public:
  explicit Morris(const MorrisSpec& spec)
      : GraphRules(morris_traits(spec)),
        spec_(spec),
        cells_(spec.width * spec.height),
        open_(low_bits(cells_) & ~spec.blocked),
        steps_(steps_of(spec)) {
    for (const Side side : {Side::first, Side::second}) {
      LineGameSpec own = spec;
      const std::vector<Bits>& more = spec.own_lines[number(side) - 1];
      own.further_lines.insert(own.further_lines.end(), more.begin(), more.end());
      lines_[number(side) - 1] = lines_of(own);
    }
    are_sides_alike_ = lines_[0] == lines_[1] && !spec.wins_full_board;
    const Geometry board(
        spec.width, spec.height,
        spec.falls ? Geometry::Symmetries::left_right_only : Geometry::Symmetries::all,
        spec.blocked, lines_[0]);
    std::ranges::copy_if(board.symmetries(), std::back_inserter(symmetries_),
                         [&](const Symmetry& one) { return keeps_rules(one); });
    for (std::size_t way = 0; way < symmetries_.size(); ++way) {
      for (int cell = 0; cell < cells_; ++cell)
        images_[way][cell + 1] = bit(symmetries_[way].image(cell));
    }
    start_ = state_of_cells(spec.start, Side::first).position;
  }

  State start_state() const override { return {start_}; }

  MoveList moves(const State& state) const override {
    MoveList list;
    for_each_move(state, [&](int from, int to) { list.add(move_with((from + 1) * cells_ + to)); });
    return list;
  }

  State play(const State& state, Move move) const override {
    const auto [from, to] = cells_of(move);
    return {{state.position.opponent, state.position.mover ^ bit(to) ^ (from < 0 ? 0 : bit(from))},
            other(state.to_move)};
  }

  int final_score(const State& state) const override {
    if (has_line(other(state.to_move), on_board(state.position).opponent))
      return spec_.is_misere ? 1 : -1;
    if (spec_.then != Movement::none) return -1;
    return spec_.wins_full_board ? view_sign(*spec_.wins_full_board, state.to_move) : 0;
  }
  std::string why_no_move(const State& state) const override {
    if (ending_cells(state) != 0)
      return fmt::format("{} made a line{}.", look().side(other(state.to_move)).name,
                         spec_.is_misere ? ", which loses" : "");
    return spec_.then == Movement::none ? "The board is full, and nobody has a line."
                                        : look().side(state.to_move).name + " cannot move.";
  }
  int stage(const State& state) const override { return on_board(state.position).pieces(); }

  Position class_of(const State& state) const override {
    Position least = state.position;
    for (const Symmetry& symmetry : std::span(symmetries_).subspan(1))
      least = std::min(least, symmetry.apply(state.position));
    // Where nothing else tells the side, the second's classes are inverted, and so overlap.
    const bool is_inverted =
        !are_sides_alike_ && spec_.then != Movement::none && state.to_move == Side::second;
    return is_inverted ? Position{~least.mover, ~least.opponent} : least;
  }
  State state_of_class(Position position) const override {
    if (spec_.then == Movement::none)
      return {position,
              (position.pieces() - start_.pieces()) % 2 == 0 ? Side::first : Side::second};
    return (position.mover & position.opponent) == 0
               ? State{position}
               : State{{~position.mover, ~position.opponent}, Side::second};
  }

  // All children have the same cells for their mover, so few symmetries can give the least of them.
  void list_children(Position position, std::vector<Child>& children) const override {
    if (!are_sides_alike_) return GraphRules::list_children(position, children);
    std::array<std::pair<const Bits*, Bits>, 8> best;
    std::size_t found = 0;
    std::array<Bits, 8> others{};
    for (const int cell : Cells(position.opponent)) {
      for (std::size_t way = 0; way < others.size(); ++way) others[way] |= images_[way][cell + 1];
    }
    const Bits least = std::ranges::min(std::span(others).first(symmetries_.size()));
    Bits ways = 0;
    for (std::size_t way = 0; way < symmetries_.size(); ++way)
      ways |= Bits{others[way] == least} << way;
    for (const int way : Cells(ways))
      best[found++] = {images_[way].data(), symmetries_[way].apply(position.mover)};
    for_each_move({position}, [&](int from, int to) {
      Bits moved = ~Bits{0};
      for (const auto& [images, own] : std::span(best).first(found))
        moved = std::min(moved, own ^ images[to + 1] ^ images[from + 1]);
      Child& child = children.emplace_back();
      child.position = {least, moved};
      child.passes_turn = true;
    });
  }

  double classes_from(const State& state) const override {
    const bool pieces_stay = spec_.then == Movement::none;
    const int cells = count(open_) - (pieces_stay ? stage(state) : 0);
    double placings = 0;
    for (int pieces = pieces_stay ? 0 : stage(state);
         pieces <= (pieces_stay ? cells : 2 * spec_.pieces); ++pieces) {
      double ways =
          spec_.falls ? std::min(choices(cells, pieces), choices(pieces + spec_.width - 1, pieces))
                      : choices(cells, pieces);
      ways *= choices(pieces, pieces / 2);
      for (int piece = 0; piece < pieces && spec_.then == Movement::vanish; ++piece)
        ways *= 1 + (piece >> 1);
      placings += ways;
    }
    const bool is_symmetric = !pieces_stay || stage(state) == 0;
    return placings * (are_sides_alike_ || pieces_stay ? 1 : 2) /
           static_cast<double>(is_symmetric ? symmetries_.size() : 1);
  }

  State state_with(const Contents& contents, Side to_move) const override {
    const State state = state_of_cells(contents, to_move);
    const Bits occupied = state.position.occupied();
    if ((occupied & ~open_) != 0) throw InputError("a piece is on a blocked cell");
    for (const int cell : Cells(spec_.falls ? occupied : 0)) {
      if (lowest_free(cell, occupied ^ bit(cell)) != cell)
        throw InputError("a piece floats above an empty cell");
    }
    const Bits first = state.pieces_of(Side::first);
    const Bits second = state.pieces_of(Side::second);
    if (spec_.then == Movement::none &&
        ((start_.mover & ~first) | (start_.opponent & ~second)) != 0)
      throw InputError("a piece of the start is missing");
    if (held_lines(Side::first, first) && held_lines(Side::second, second))
      throw InputError("both players have a line");
    check_counts(count(first), count(second), to_move);
    if (held_lines(to_move, state.position.mover))
      throw WrongTurn("play went on after a line was made");
    if (held_lines(other(to_move), state.position.opponent) == 0U)
      throw InputError("play went on after a line was made");
    return state;
  }

  Bits ending_cells(const State& state) const override {
    Bits cells = 0;
    for (const Bits line : lines_[number(other(state.to_move)) - 1])
      cells |= (line & ~on_board(state.position).opponent) == 0 ? line : 0;
    return cells;
  }

  std::string move_name(Move move) const override {
    const auto [from, to] = cells_of(move);
    return (from < 0 ? "" : look().cells[from].name + "-") + look().cells[to].name;
  }
  MoveLook look_of(const State& /*state*/, Move move) const override {
    const auto [from, to] = cells_of(move);
    return {look().cells[to].centre(),
            from < 0 ? std::nullopt : std::optional(look().cells[from].centre())};
  }

 protected:
  // The two sides' cells.
  virtual Position on_board(Position position) const { return position; }
  const MorrisSpec& spec() const { return spec_; }
  const std::vector<Symmetry>& symmetries() const { return symmetries_; }
  bool are_sides_alike() const { return are_sides_alike_; }

 private:
  // A placement comes from -1.
  std::pair<int, int> cells_of(Move move) const {
    return {action_of(move) / cells_ - 1, action_of(move) % cells_};
  }

  template <class Visit>
  void for_each_move(const State& state, Visit visit) const {
    const auto [own, others] = on_board(state.position);
    if (has_line(other(state.to_move), others)) return;
    const Bits free = open_ & ~own & ~others;
    if (count(own) < spec_.pieces || spec_.then == Movement::none ||
        spec_.then == Movement::vanish) {
      for (const int to : Cells(free)) {
        if (!spec_.falls || lowest_free(to, own | others) == to) visit(-1, to);
      }
      return;
    }
    for (const int from : Cells(own)) {
      for (const int to : Cells(steps_[from] & free)) visit(from, to);
    }
  }

  bool has_line(Side side, Bits pieces) const {
    return std::ranges::any_of(lines_[number(side) - 1],
                               [&](Bits line) { return (line & ~pieces) == 0; });
  }

  // The cells that all of the side's whole lines have in common, if it has any.
  std::optional<Bits> held_lines(Side side, Bits pieces) const {
    std::optional<Bits> common;
    for (const Bits line : lines_[number(side) - 1]) {
      if ((line & ~pieces) == 0) common = common.value_or(line) & line;
    }
    return common;
  }

  int lowest_free(int cell, Bits occupied) const {
    for (int below = cell; below < cells_; below += spec_.width)
      cell = has(open_ & ~occupied, below) ? below : cell;
    return cell;
  }

  bool keeps_rules(const Symmetry& symmetry) const {
    for (int cell = 0; cell < cells_; ++cell) {
      if (symmetry.apply(steps_[cell]) != steps_[symmetry.image(cell)]) return false;
    }
    return std::ranges::all_of(lines_[1], [&](Bits line) {
      return std::ranges::binary_search(lines_[1], symmetry.apply(line));
    });
  }

  void check_counts(int first, int second, Side to_move) const {
    const int most = spec_.then == Movement::none ? cells_ : spec_.pieces;
    const auto fits = [&](Side side) {
      for (int rounds = 0; rounds <= cells_; ++rounds) {
        if (first == std::min(count(start_.mover) + rounds + number(side) - 1, most) &&
            second == std::min(count(start_.opponent) + rounds, most))
          return true;
      }
      return false;
    };
    if (std::max(first, second) > most)
      throw InputError("a player has {} pieces, but the most is {}", std::max(first, second), most);
    const std::string counts =
        fmt::format("the first player has {} and the second {}", counted(first, "piece"), second);
    if (!fits(to_move) && !fits(other(to_move)))
      throw InputError("{}, but they take turns", counts);
    if (!fits(to_move)) require_turn(to_move, other(to_move), counts);
  }

  MorrisSpec spec_;
  int cells_;
  Bits open_;
  std::vector<Bits> steps_;
  std::array<std::vector<Bits>, 2> lines_;
  bool are_sides_alike_;
  std::vector<Symmetry> symmetries_;
  // Of each cell plus 1, under each of them.
  std::array<std::array<Bits, max_cells + 1>, 8> images_{};
  Position start_;
};

// Each word is a side's pieces from the oldest on, with a byte for each: its cell plus 1.
class Vanishing final : public Morris {
 public:
  using Morris::Morris;

  State start_state() const override { return in_order(spec().start, Side::first); }

  State play(const State& state, Move move) const override {
    Bits own = state.position.mover;
    const int pieces = count(cells_in(own));
    own |= static_cast<Bits>(action_of(move) + 1) << 8 * pieces;
    return {{state.position.opponent, pieces == spec().pieces ? own >> 8 : own},
            other(state.to_move)};
  }

  Position class_of(const State& state) const override {
    Position least = state.position;
    for (const Symmetry& symmetry : symmetries())
      least = std::min(least, Position{image_of(state.position.mover, symmetry),
                                       image_of(state.position.opponent, symmetry)});
    return {least.mover | (are_sides_alike() || state.to_move == Side::first ? 0 : second_to_move),
            least.opponent};
  }
  State state_of_class(Position position) const override {
    return {{position.mover & ~second_to_move, position.opponent},
            position.mover < second_to_move ? Side::first : Side::second};
  }
  void list_children(Position position, std::vector<Child>& children) const override {
    // NOLINTNEXTLINE(bugprone-parent-virtual-call): the shortcut is for sets of cells.
    GraphRules::list_children(position, children);
  }

  Contents contents_of(const State& state) const override {
    Contents contents(look().cells.size());
    for (const Side side : {Side::first, Side::second}) {
      int digit = number(side);
      for (Bits rest = state.pieces_of(side); rest != 0; rest >>= 8, digit += 2)
        contents[(rest & 255) - 1] = digit;
    }
    return contents;
  }

  State state_with(const Contents& contents, Side to_move) const override {
    const State state = in_order(contents, to_move);
    Morris::state_with(contents, to_move);
    return state;
  }

 private:
  static constexpr Bits second_to_move = bit(63);

  static Bits cells_in(Bits pieces) {
    Bits cells = 0;
    for (; pieces != 0; pieces >>= 8) cells |= bit(static_cast<int>(pieces & 255) - 1);
    return cells;
  }
  static Bits image_of(Bits pieces, const Symmetry& symmetry) {
    Bits image = 0;
    for (int shift = 0; pieces != 0; pieces >>= 8, shift += 8)
      image |= static_cast<Bits>(symmetry.image(static_cast<int>(pieces & 255) - 1) + 1) << shift;
    return image;
  }
  Position on_board(Position position) const override {
    return {cells_in(position.mover), cells_in(position.opponent)};
  }

  static State in_order(const Contents& contents, Side to_move) {
    std::array<Bits, 2> sides{};
    for (int cell = 0; cell < std::ssize(contents); ++cell) {
      const int digit = contents[cell];
      if (digit == 0) continue;
      if (std::ranges::count(contents, digit) > 1 ||
          (digit > 2 && std::ranges::count(contents, digit - 2) == 0)) {
        throw InputError(
            "the board must tell each piece's age: from the oldest on, the first player's are 1, "
            "3, 5 and the second's 2, 4, 6");
      }
      sides[(digit + 1) % 2] |= static_cast<Bits>(cell + 1) << (digit - 1) / 2 * 8;
    }
    return State::of(sides[0], sides[1], to_move);
  }
};

void check_keys(const MorrisSpec& spec) {
  const bool moves = spec.then != Movement::none;
  const int cells = spec.width * spec.height - count(spec.blocked);
  if (moves && 2 * spec.pieces >= cells)
    throw InputError("{} a side leave no free cell among {}", counted(spec.pieces, "piece"), cells);
  if (spec.then == Movement::vanish && spec.pieces > most_vanishing_pieces)
    throw LimitError("the limit is {} pieces a side where they vanish", most_vanishing_pieces);
  if (moves && spec.falls) throw InputError("pieces that fall cannot move or vanish");
  if (moves && spec.wins_full_board)
    throw InputError("'full' never applies where pieces move or vanish");
}

}  // namespace

std::vector<Bits> steps_of(const MorrisSpec& spec) {
  std::vector<Bits> steps(static_cast<std::size_t>(spec.width) * spec.height);
  for (int from = 0; from < std::ssize(steps); ++from) {
    for (int to = 0; to < std::ssize(steps); ++to) {
      const int across = std::abs(from % spec.width - to % spec.width);
      const int down = std::abs(from / spec.width - to / spec.width);
      const bool is_step = spec.then == Movement::jump ||
                           (spec.then == Movement::slide && across + down == 1) ||
                           (spec.then == Movement::king && std::max(across, down) == 1) ||
                           std::ranges::count(spec.links, bit(from) | bit(to)) != 0;
      if (is_step && ((bit(from) | bit(to)) & spec.blocked) == 0) steps[from] |= bit(to);
    }
  }
  return steps;
}

std::unique_ptr<Game> make_morris(const MorrisSpec& spec) {
  check_keys(spec);
  std::unique_ptr<GraphRules> game = spec.then == Movement::vanish
                                         ? std::make_unique<Vanishing>(spec)
                                         : std::make_unique<Morris>(spec);
  try {
    if (!spec.start.empty() &&
        game->status(game->checked_state(spec.start, Side::first)) == Status::over)
      throw InputError("the game is over there");
  } catch (InputError& error) {
    error.prefix("'start'");
    throw;
  }
  return game;
}

}  // namespace plybase
