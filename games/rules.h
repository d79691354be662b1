// The games in which a move fills one empty cell or passes, and the players alternate. That is what
// makes their builder and their solvers quick. docs/adding-a-game.md walks through a new one.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "games/game.h"
#include "games/geometry.h"
#include "games/slice_rules.h"

namespace plybase {

// Whoever needs to tell them apart switches over all of them, so that a new one cannot pass for
// another.
enum class Family { line_game, othello, other };

// The rules' options, for code that is written for one family.
struct Variant {
  bool is_misere = false;
  bool empties_go_to_winner = false;
  // K, if the lines are just the straight runs of K cells on a board with no blocked cell; else 0.
  int line_length = 0;
};

class Rules : public Game {
 public:
  struct Traits {
    std::string name;
    Family family = Family::other;
    Look look;
    // Whether a side with no placement passes while the other has one. If not, the game is over.
    bool has_passes = false;
    bool has_captures = false;
    int max_score = 1;
    // Whether a column names a move.
    bool pieces_fall = false;
    // Whether estimate() heeds its weights.
    bool takes_weights = false;
    Variant variant;
    // Of a line game: the sets of cells that end it once one side holds them.
    std::vector<Bits> lines;

    std::string definition;
  };

  Rules(Traits traits, Geometry geometry);

  // With the first player to move.
  virtual Position start() const = 0;
  // The cells where the mover may play.
  virtual Bits placements(Position position) const = 0;
  // The position after a legal placement, with the opponent to move.
  virtual Position place(Position position, int cell) const = 0;
  // The mover's result in a finished position.
  virtual int final_score(Position position) const = 0;
  // The mover's prospects in an unfinished position, for a search that stops there.
  virtual int estimate(Position position, const Weights& weights) const = 0;
  // Why no game can reach this state, if that is so.
  virtual std::optional<std::string> why_impossible(const State& state) const = 0;
  // Overwrite `out`, whose storage the builder reuses.
  virtual void describe_slice(Bits occupied, SliceRules& out) const = 0;
  virtual void list_captures(Bits occupied, int cell, std::vector<Capture>& out) const = 0;

  // See why_no_move().
  virtual std::string why_no_placement(const State& /*state*/) const { return ""; }
  std::string why_no_move(const State& state) const final { return why_no_placement(state); }

  const std::string& name() const final { return traits_.name; }
  const std::string& definition() const final { return traits_.definition; }

  const std::string& identity() const final { return definition().empty() ? name() : definition(); }
  const std::vector<Bits>& lines() const { return traits_.lines; }
  // The cells of the lines that have ended the game, if any have.
  Bits completed_lines(Position position) const;
  // A move may have to look at every line.
  std::uint64_t work_per_move() const final { return 1 + lines().size() / 16; }
  Family family() const { return traits_.family; }
  const Variant& variant() const { return traits_.variant; }
  const Look& look() const final { return traits_.look; }
  bool has_passes() const final { return traits_.has_passes; }
  // Whether the number of pieces tells whose turn it is.
  bool counts_tell_turn() const { return !has_passes(); }
  bool has_captures() const { return traits_.has_captures; }
  int max_score() const final { return traits_.max_score; }

  bool pieces_fall() const { return traits_.pieces_fall; }
  bool takes_weights() const final { return traits_.takes_weights; }
  const Geometry& geometry() const { return geometry_; }

  // In the line games o begins, unless the user says otherwise. It changes only how boards are
  // written.
  std::optional<char32_t> stated_first_mark() const { return stated_first_mark_; }
  void state_first_mark(char32_t mark);
  char mark_of(Side side) const { return look().side(side).mark; }

  State start_state() const final { return {start(), Side::first}; }
  bool must_pass_without_placement(Position position) const {
    return has_passes() && placements(position.passed()) != 0;
  }
  Status status(Position position) const;
  // In rising order.
  MoveList moves(Position position) const;
  Position play(Position position, Move move) const {
    return move == pass_move ? position.passed() : place(position, move);
  }
  State play(const State& state, Move move) const final {
    return {play(state.position, move), other(state.to_move)};
  }
  Position class_of(Position position) const { return geometry_.canonical(position).position; }
  // The column where pieces fall, and otherwise the cell, with the pass after the last cell.
  int actions() const final;
  int action_of(Move move) const final;
  // The position with the colours that it has in a game without passes.
  State in_turn(Position position) const;

  const Rules* cell_rules() const final { return this; }
  MoveList moves(const State& state) const final { return moves(state.position); }
  Status status(const State& state) const final { return status(state.position); }
  int final_score(const State& state) const final { return final_score(state.position); }
  int estimate(const State& state, const Weights& weights) const final {
    return estimate(state.position, weights);
  }
  int stage(const State& state) const final { return state.position.pieces(); }
  int last_stage() const final { return geometry_.most_pieces(); }
  Bits ending_cells(const State& state) const final { return completed_lines(state.position); }
  Position class_of(const State& state) const final { return class_of(state.position); }
  State representative(const State& state) const final { return {class_of(state)}; }
  Move same_move(const State& from, Move move, const State& to) const final;
  // One digit a cell: 0 empty, 1 the first player, 2 the second.
  std::string board_of(const State& state) const final;
  // "b2" or "pass".
  std::string move_name(Move move) const final;

 private:
  Traits traits_;
  Geometry geometry_;
  std::optional<char32_t> stated_first_mark_;
};

}  // namespace plybase
