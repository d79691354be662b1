// What every answer and tool needs of a game: two players, perfect information and no chance. A
// side may move twice running, and a position may come again. Callers never look inside a State's
// position.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "games/look.h"
#include "games/position.h"

namespace plybase {

class GraphRules;
class Rules;

// What a disc counts in an estimate, by its place.
struct Weights {
  int corner = 5;
  int beside = 1;
  int other = 1;
};

// The legal moves of a position. Only a list that is longer than any board allocates.
class MoveList {
 public:
  void add(Move move) {
    if (size_ == max_cells) many_.assign(few_.begin(), few_.end());
    if (size_++ >= max_cells) return many_.push_back(move);
    few_[size_ - 1] = move;
  }
  const Move* begin() const { return size_ > max_cells ? many_.data() : few_.data(); }
  const Move* end() const { return begin() + size_; }
  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Move operator[](int index) const { return begin()[index]; }
  bool contains(Move move) const;

 private:
  std::array<Move, max_cells> few_;
  std::vector<Move> many_;
  int size_ = 0;
};

class Game {
 public:
  Game() = default;
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  virtual ~Game() = default;

  virtual const std::string& name() const = 0;
  // Unlike the name, it differs whenever the rules do.
  virtual const std::string& identity() const = 0;
  // The text of a game that a rules file describes, in one normal form, and else empty.
  virtual const std::string& definition() const;
  // For people, such as "Othello, 4×4".
  virtual std::string title() const { return name(); }
  // The rules in plain sentences, with every option that is on.
  virtual std::string description() const { return ""; }
  virtual const Look& look() const = 0;
  virtual int max_score() const = 0;
  // If not, all wins score alike.
  bool wins_have_margins() const { return max_score() > 1; }
  virtual bool has_passes() const { return false; }
  virtual bool has_cycles() const { return false; }
  // Null unless each move fills a cell. Such games have a notation, a builder and solvers of their
  // own.
  virtual const Rules* cell_rules() const { return nullptr; }
  // Null unless it is any other game whose rules Plybase has.
  virtual const GraphRules* graph_rules() const { return nullptr; }

  // If not, it is a user's graph in a file.
  bool has_rules() const { return cell_rules() != nullptr || graph_rules() != nullptr; }

  virtual State start_state() const = 0;
  // Empty when the game is over; just `pass_move` when the mover must pass.
  virtual MoveList moves(const State& state) const = 0;
  virtual Status status(const State& state) const = 0;
  virtual State play(const State& state, Move move) const = 0;
  // For the side that would move next in a finished game.
  virtual int final_score(const State& state) const = 0;
  // The mover's prospects in an unfinished position, for a search that stops there.
  virtual int estimate(const State& /*state*/, const Weights& /*weights*/) const { return 0; }
  // Whether estimate() heeds its weights.
  virtual bool takes_weights() const { return false; }
  // How far the game has come: its pieces, the fewest moves that lead there, or a measure of its
  // own.
  virtual int stage(const State& state) const = 0;
  virtual int last_stage() const = 0;
  virtual std::string stage_words() const {
    return has_rules() ? "pieces on the board" : "fewest moves from the start";
  }
  // For a Pacer.
  virtual std::uint64_t work_per_move() const { return 1; }

  // The same for all states that symmetry gives the same values. It need not be a position to play
  // from.
  virtual Position class_of(const State& state) const { return state.position; }
  // One state of that class, the same for all of them.
  virtual State representative(const State& state) const { return state; }
  // What a move in one state of a class is in another.
  virtual Move same_move(const State& /*from*/, Move move, const State& /*to*/) const {
    return move;
  }

  // The `board` of answers and files.
  virtual std::string board_of(const State& state) const = 0;
  // The shape of its contents as an array.
  virtual int width() const { return static_cast<int>(look().columns.size()); }
  int height() const { return static_cast<int>(look().cells.size()) / width(); }
  // These two are for a game whose look has cells. Unless a game says otherwise, a position is the
  // two sides' cells, and a move is a cell.
  virtual Contents contents_of(const State& state) const;
  virtual MoveLook look_of(const State& /*state*/, Move move) const {
    return {look().cells[move].centre()};
  }
  // The cells of the lines that have ended the game, if any have.
  virtual Bits ending_cells(const State& /*state*/) const { return 0; }
  // Why the mover must pass, or why the game is over, in sentences. Only for such a state.
  virtual std::string why_no_move(const State& /*state*/) const { return "The game is over."; }
  // For a user's own game: the state with just that board.
  virtual std::optional<State> state_named(std::string_view /*board*/) const {
    return std::nullopt;
  }
  // What people are shown in a terminal, where moves are no placements.
  virtual std::string text_of(const State& state) const { return board_of(state); }
  virtual std::string move_name(Move move) const = 0;
  // Moves as learning libraries number them, from 0.
  virtual int actions() const = 0;
  virtual int action_of(Move move) const = 0;
  // The legal move with that number, if there is one.
  std::optional<Move> move_of(const State& state, int action) const;

  int final_score_for(Side side, const State& state) const {
    return final_score(state) * view_sign(side, state.to_move);
  }
};

using SharedGame = std::shared_ptr<const Game>;

// A game that is played out ends as a draw once so many of its moves have led to a position that it
// had been in before.
constexpr int max_repetitions = 200;

class Repetitions {
 public:
  explicit Repetitions(const Game& game) : can_repeat_(game.has_cycles()) {}

  // Takes each position of a game in turn. Returns whether it has come before.
  bool add(const State& state) {
    const bool is_repeated = can_repeat_ && !seen_.insert(state).second;
    count_ += is_repeated ? 1 : 0;
    return is_repeated;
  }
  bool end_the_game() const { return count_ >= max_repetitions; }

 private:
  bool can_repeat_;
  std::unordered_set<State, PositionHash> seen_;
  int count_ = 0;
};

}  // namespace plybase
