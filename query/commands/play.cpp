#include <unistd.h>
#include <algorithm>

#include "base/text.h"
#include "notation/named.h"
#include "notation/names.h"
#include "notation/stream/line_reader.h"
#include "notation/transcript.h"
#include "query/commands/command.h"
#include "query/report/board_text.h"
#include "query/report/wording.h"
#include "search/deepening.h"

namespace plybase {
namespace {

constexpr int hint_depth = 6;

std::string instructions(const Game& rules) {
  const bool has_example = rules.graph_rules() != nullptr;
  return fmt::format("Type {}{}, or hint, undo or quit.\n",
                     rules.look().picks_column       ? "a column's number"
                     : rules.cell_rules() != nullptr ? "a move such as b2"
                     : has_example                   ? "a move such as "
                                                     : "a move",
                     has_example ? rules.move_name(rules.moves(rules.start_state())[0]) : "");
}

class TerminalGame {
 public:
  TerminalGame(const Located& located, Side human, Agent& opponent, Request& request,
               Oracle& oracle, std::uint64_t seed)
      : rules_(*located.game),
        start_(located.start),
        given_moves_(located.moves.size()),
        moves_(located.moves),
        human_(human),
        opponent_(opponent),
        request_(request),
        oracle_(oracle),
        random_(seed) {}

  void play() {
    for (Status status = Status::playing; (status = rules_.status(state())) != Status::over;) {
      if (has_gone_round()) {
        return print(fmt::format("Positions have come again {} times, so the game is a draw.\n{}",
                                 max_repetitions, transcript()));
      }
      const std::string_view name = side_name(rules_, state().to_move);
      if (status == Status::pass) {
        print(fmt::format("{} has no move and passes.\n", name));
        moves_.push_back(pass_move);
      } else if (state().to_move != human_) {
        const Decision decision = opponent_.decide(Turn::after(rules_, start_, moves_));
        request_.progress().finish();
        if (decision.resigns)
          return print(fmt::format("{} resigns, so you have won.\n{}", name, transcript()));
        moves_.push_back(decision.draw(random_));
        print(fmt::format("{} plays {}.\n", name, move_label(rules_, moves_.back())));
      } else if (!take_turn()) {
        return print("The game was left unfinished.\n" + transcript());
      }
    }
    const State end = state();
    print(fmt::format("\n{}{}.\n{}", board_text(rules_, end),
                      verdict(rules_, end.to_move, Values::finished(rules_.final_score(end))),
                      transcript()));
  }

 private:
  State state() const { return replay(rules_, start_, moves_); }
  bool has_gone_round() const {
    Repetitions repetitions(rules_);
    State at = start_;
    repetitions.add(at);
    for (const Move move : moves_) repetitions.add(at = rules_.play(at, move));
    return repetitions.end_the_game();
  }

  std::string transcript() const {
    return "Transcript: " + printable(moves_text(rules_, moves_)) + "\n";
  }

  // Returns false if the user leaves.
  bool take_turn() {
    print("\n" + board_text(rules_, state()));
    const MoveList legal = rules_.moves(state());
    std::vector<Move> choices(legal.begin(), legal.end());
    if (rules_.look().picks_column)
      std::ranges::sort(choices, {}, [&](Move move) { return rules_.action_of(move); });
    while (true) {
      print(fmt::format("{} [{}]: ", turn_line(rules_, state()), moves_label(rules_, choices)));
      flush_output();
      // Other programs may write to the file while the user thinks.
      request_.reader().release();
      const std::optional<Line> line = input_.next();
      // Only a terminal echoes the newline.
      if (!line || isatty(STDIN_FILENO) == 0) print("\n");
      if (!line) return false;
      try {
        // The game's own name for a move comes before our commands.
        if (rules_.cell_rules() == nullptr && find_named_move(rules_, state(), line->text))
          return make_move(line->text);
        const std::string word = fold(trim(line->text));
        if (word == "quit" || word == "q" || word == "exit") return false;
        if (obey(word, line->text)) return true;
      } catch (const InputError& error) {
        print(fmt::format("{}\n", request_.message_of(error)));
      }
    }
  }

  // Returns whether the position has changed.
  bool obey(const std::string& word, const std::string& typed) {
    if (word == "undo" || word == "u") return undo();
    if (word == "hint" || word == "?") {
      const std::string text = hint();
      request_.progress().finish();
      print(text);
    } else if (word.empty() || word == "help") {
      print(instructions(rules_));
    } else {
      return make_move(rules_.cell_rules() != nullptr ? word : typed);
    }
    return false;
  }

  bool make_move(const std::string& text) {
    moves_.push_back(parse_move(rules_, state(), text, request_.dialect()));
    return true;
  }

  // Back to before the user's last move that was no pass.
  bool undo() {
    for (std::size_t kept = moves_.size(); kept-- > given_moves_;) {
      const Side mover =
          replay(rules_, start_,
                 {moves_.begin(), moves_.begin() + static_cast<std::ptrdiff_t>(kept)})
              .to_move;
      if (mover != human_ || moves_[kept] == pass_move) continue;
      print(fmt::format("Took back {}.\n", move_label(rules_, moves_[kept])));
      moves_.resize(kept);
      return true;
    }
    print("There is nothing to undo.\n");
    return false;
  }

  std::string hint() {
    const State now = state();
    const GridView view{rules_, now, request_.view(now)};
    const auto shown = [&](const ValueGrid& grid) {
      return grid.caption + ":\n" + hint_grid_text(rules_, now, grid);
    };
    if (oracle_.is_quick(now) || oracle_.has_file()) {
      try {
        const RequestClock::Running timed;
        const Answer known = rate(oracle_, now);
        const std::string text = known.values.random ? shown(random_play_grid(oracle_, view)) : "";
        return text + shown(minimax_grid(oracle_, view)) +
               fmt::format("{}{}. Best: {}\n", verdict(rules_, now.to_move, known.values),
                           known.values.distance > 1 ? ", counting both players'" : "",
                           moves_label(rules_, best_moves(known.moves)));
      } catch (const OutOfTime& error) {
        request_.progress().note(request_.message_of(error));
      }
    }
    const DeepestSearch found = search_deepest(rules_, now, {.depth = hint_depth});
    return shown(search_grid(view, found.result, found.was_stopped ? found.depth : hint_depth)) +
           "Best at that depth: " + moves_label(rules_, found.result.best()) + "\n";
  }

  const Game& rules_;
  State start_;
  std::size_t given_moves_;
  std::vector<Move> moves_;
  Side human_;
  Agent& opponent_;
  Request& request_;
  Oracle& oracle_;
  std::mt19937_64 random_;
  LineReader input_{STDIN_FILENO, "standard input"};
};

}  // namespace

int run_play(Request& request) {
  const Options& options = request.options();
  const Side human = options.is("side", "1") ? Side::first : Side::second;
  const auto given_seed = options.integer("seed");
  const std::uint64_t seed = given_seed ? *given_seed : std::random_device()();
  const Located located = request.position();
  const RequestClock::Watch solving = showing_solves(request);
  Oracle& oracle = request.any_oracle(located.game);
  const std::string name =
      options.text("opponent")
          .value_or(oracle.has_file() || (located.game->graph_rules() != nullptr &&
                                          oracle.is_quick(located.state))
                        ? "quickest"
                        : "depth:4");
  const auto opponent = request.player(
      {"opponent", name, *located.game, request.oracle_for_player(name, located), seed});
  require_seat(*opponent, other(human), name);
  print(fmt::format("{}: you are {}, against {}. {}", located.game->name(),
                    side_name(*located.game, human), printable(name), instructions(*located.game)));
  TerminalGame(located, human, *opponent, request, oracle, seed).play();
  return 0;
}

}  // namespace plybase
