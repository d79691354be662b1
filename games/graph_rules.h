// The games whose rules Plybase has, but which are more than placements: pieces move, a side moves
// twice, or the sides' aims differ. The graph builder walks them. docs/adding-a-game.md has the
// steps.
#pragma once

#include <set>
#include <span>

#include "base/errors.h"
#include "games/game.h"
#include "games/geometry.h"

namespace plybase {

constexpr double most_classes_of_small_game = 500'000;

// The board is possible, but not with that side to move.
class WrongTurn : public InputError {
 public:
  using InputError::InputError;
};

class GraphRules : public Game {
 public:
  struct Traits {
    std::string name;
    std::string title;
    std::string description;
    // The first word of a built-in name, and its options. Solvers and dialects go by them.
    std::string family;
    std::set<std::string> options;
    Look look;
    // Of the contents as an array.
    int width = 0;
    int most_in_cell = 2;
    // What stands between the numbers of a board, if anything.
    std::string separator;
    int actions = 0;
    int max_score = 1;
    int last_stage = 0;
    bool has_cycles = false;
    // Whether the two sides differ in nothing, so that a board needs no side.
    bool is_impartial = false;
    // Roughly, to plan memory by.
    double moves_per_class = 0;
    std::string definition;
  };

  struct Child {
    Position position;
    bool passes_turn;
  };

  explicit GraphRules(Traits traits) : traits_(std::move(traits)) {}

  // Throws InputError that says why no game has that position. The numbers are within their range.
  virtual State state_with(const Contents& contents, Side to_move) const = 0;
  // A state of the class. Its side may be one that the board rules out.
  virtual State state_of_class(Position position) const { return {position}; }
  // Adds the class after each move. A game may have a quicker way.
  virtual void list_children(Position position, std::vector<Child>& children) const;
  // Roughly how many the state leads to.
  virtual double classes_from(const State& state) const = 0;

  // Whether it is solved whole in a moment, and so needs no file.
  bool is_small() const { return classes_from(start_state()) <= most_classes_of_small_game; }
  // As state_with(), but with all checks, and with the side that the board tells if none is given.
  State checked_state(const Contents& contents, std::optional<Side> to_move) const;

  // As state_of_class(), but with a side that the board allows.
  State possible_state_of(Position position) const;

  const Traits& traits() const { return traits_; }
  const std::string& name() const final { return traits_.name; }
  const std::string& definition() const final { return traits_.definition; }
  const std::string& identity() const final { return definition().empty() ? name() : definition(); }
  std::string title() const final { return traits_.title; }
  std::string description() const final { return traits_.description; }
  const Look& look() const final { return traits_.look; }
  int max_score() const final { return traits_.max_score; }
  bool has_cycles() const final { return traits_.has_cycles; }
  const GraphRules* graph_rules() const final { return this; }
  int last_stage() const final { return traits_.last_stage; }
  Status status(const State& state) const final {
    return moves(state).empty() ? Status::over : Status::playing;
  }
  State representative(const State& state) const final { return state_of_class(class_of(state)); }
  Move same_move(const State& from, Move move, const State& to) const final;
  std::string board_of(const State& state) const override;
  std::string text_of(const State& state) const final;
  int width() const final { return traits_.width; }
  int actions() const final { return traits_.actions; }
  int action_of(Move move) const final { return move - first_named_move; }

 protected:
  static Move move_with(int action) { return first_named_move + action; }
  // For a game whose position is the two sides' cells.
  static State state_of_cells(const Contents& contents, Side to_move);
  // Throws WrongTurn unless it is that side's.
  static void require_turn(Side to_move, Side expected, std::string_view why);

 private:
  Traits traits_;
};

using SharedGraphRules = std::shared_ptr<const GraphRules>;

// The ways to pick so many things, as a real number.
double choices(int among, int picked);

}  // namespace plybase
