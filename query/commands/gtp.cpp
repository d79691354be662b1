#include <unistd.h>
#include <map>

#include "notation/names.h"
#include "notation/stream/line_reader.h"
#include "notation/transcript.h"
#include "query/commands/command.h"
#include "query/report/board_text.h"
#include "query/report/wording.h"
#include "search/deepening.h"

namespace plybase {
namespace {

// Exact where that is quick, and a search elsewhere.
class StrongPlayer final : public Agent {
 public:
  explicit StrongPlayer(Oracle& oracle) : oracle_(oracle) {}

  Decision decide(const Turn& turn) override {
    constexpr int most_empties_tried = 22;
    constexpr int depth = 8;
    const Rules& rules = *oracle_.rules().cell_rules();
    const Position position = turn.state.position;
    const RequestClock::Running timed;
    const auto search = [&] {
      return search_deepest(rules, turn.state, {.depth = depth}).result.best();
    };
    // Unless solving is quick, the search comes first, so that it has time too.
    const std::vector<Move> searched =
        oracle_.is_quick(turn.state) ? std::vector<Move>() : search();
    try {
      if (oracle_.has_file() || rules.geometry().empties(position) <= most_empties_tried)
        return Decision::uniform(quickest_moves(oracle_, turn.state));
    } catch (const OutOfTime&) {
      // The search always has a move.
    }
    return Decision::uniform(searched.empty() ? search() : searched);
  }

 private:
  Oracle& oracle_;
};

// A command fails by throwing InputError, with the words that GTP has for the fault.
class GtpGame {
 public:
  explicit GtpGame(Request& request)
      : request_(request), random_(request.options().integer("seed").value()) {
    start(request.game());
  }

  std::string obey(const std::string& name, const std::vector<std::string>& words) {
    const auto found = commands_.find(name);
    if (found == commands_.end()) throw InputError("unknown command");
    if (words.size() < found->second.first) throw InputError("syntax error");
    words_ = words;
    return found->second.second();
  }

 private:
  void start(const SharedGame& named) {
    const SharedRules game = require_cells(named, "gtp");
    if (game->family() != Family::othello)
      throw InputError("gtp plays Othello, not {}", game->name());
    player_.reset();
    game_ = game;
    moves_.clear();
    player();
  }

  Agent& player() {
    const auto name = request_.options().text("player");
    if (!player_ && !name) player_ = std::make_unique<StrongPlayer>(request_.any_oracle(game_));
    if (!player_) {
      player_ =
          request_.player({"player", *name, *game_,
                           [this]() -> Oracle& { return request_.any_oracle(game_); }, random_()});
    }
    return *player_;
  }

  State state() const { return replay(*game_, game_->start_state(), moves_); }

  Side colour() const {
    if (words_[0] == "b" || words_[0] == "black") return Side::first;
    if (words_[0] == "w" || words_[0] == "white") return Side::second;
    throw InputError("syntax error");
  }

  std::string check_integers(std::initializer_list<int> places) const {
    for (const int place : places) {
      if (parse_integer(words_[place]).value_or(-1) < 0) throw InputError("syntax error");
    }
    return "";
  }

  // The moves so far, with a forced pass that the controller has left out.
  std::optional<std::vector<Move>> moves_until_turn_of(Side side) const {
    std::vector<Move> moves = moves_;
    if (state().to_move == side) return moves;
    if (game_->status(state().position) != Status::pass) return std::nullopt;
    moves.push_back(pass_move);
    return moves;
  }

  std::string resize() {
    const std::optional<int> size = parse_integer(words_[0]);
    if (!size) throw InputError("syntax error");
    if (*size < 2 || *size * std::min(*size, max_cells) > max_cells)
      throw InputError("unacceptable size");
    const std::size_t options = std::min(game_->name().find('+'), game_->name().size());
    start(request_.reader().game(
        fmt::format("othello-{0}x{0}{1}", *size, game_->name().substr(options))));
    return "";
  }

  std::string play() {
    auto moves = moves_until_turn_of(colour());
    const bool is_over = game_->status(state().position) == Status::over;
    if (is_over && words_[1] == "pass") return "";
    const std::optional<Move> move =
        legal_move(moves ? replay(*game_, game_->start_state(), *moves) : state());
    if (!moves || !move) throw InputError("illegal move");
    moves->push_back(*move);
    before_each_.push_back(std::exchange(moves_, *moves).size());
    return "";
  }

  std::optional<Move> legal_move(const State& from) const {
    try {
      return parse_move_if_legal(*game_, from, words_[1]);
    } catch (const InputError&) {
      throw InputError("syntax error");
    }
  }

  std::string generate(bool plays) {
    auto moves = moves_until_turn_of(colour());
    if (game_->status(state().position) == Status::over) return "pass";
    if (!moves) throw InputError("it is not that colour's turn");
    const State from = replay(*game_, game_->start_state(), *moves);
    Move move = pass_move;
    if (game_->status(from.position) == Status::playing) {
      require_seat(player(), from.to_move, "the player");
      const Decision decision = player().decide({from, moves});
      if (decision.resigns) return "resign";
      move = decision.draw(random_);
    }
    moves->push_back(move);
    if (plays) before_each_.push_back(std::exchange(moves_, *moves).size());
    return game_->move_name(move);
  }

  std::string undo() {
    if (moves_.empty()) throw InputError("cannot undo");
    moves_.resize(before_each_.back());
    before_each_.pop_back();
    return "";
  }

  // GTP's engines and referees give the empty cells to the winner.
  std::string final_score() const {
    if (game_->status(state().position) != Status::over) throw InputError("cannot score");
    const int score = make_game(game_->name() + "+tournament")->final_score(state().position) *
                      (state().to_move == Side::first ? 1 : -1);
    return score == 0 ? "0" : fmt::format("{}+{}", score > 0 ? 'B' : 'W', std::abs(score));
  }

  std::string names() const {
    std::vector<std::string> all;
    all.reserve(commands_.size());
    for (const auto& [name, command] : commands_) all.push_back(name);
    return join(all, "\n");
  }

  Request& request_;
  std::mt19937_64 random_;
  SharedRules game_;
  std::unique_ptr<Agent> player_;
  std::vector<Move> moves_;
  // The number of moves before each command that made one.
  std::vector<std::size_t> before_each_;
  std::vector<std::string> words_;

  // Each with the number of its options.
  const std::map<std::string, std::pair<std::size_t, std::function<std::string()>>> commands_ = {
      {"protocol_version", {0, [] { return "2"; }}},
      {"name", {0, [] { return "Plybase"; }}},
      {"version", {0, [] { return PLYBASE_VERSION; }}},
      {"known_command", {1, [this] { return commands_.contains(words_[0]) ? "true" : "false"; }}},
      {"list_commands", {0, [this] { return names(); }}},
      {"quit", {0, [] { return ""; }}},
      {"boardsize", {1, [this] { return resize(); }}},
      {"clear_board", {0, [this] { return moves_.clear(), ""; }}},
      {"komi",
       {1, [this] { return parse_real(words_[0]) ? "" : throw InputError("syntax error"); }}},
      {"time_settings",
       {3,
        [this] {
          return check_integers({0, 1, 2});
        }}},
      {"time_left",
       {3,
        [this] {
          return colour(), check_integers({1, 2});
        }}},
      {"list_games", {0, [] { return "Othello"; }}},
      {"set_game",
       {1, [this] { return words_[0] == "othello" ? "" : throw InputError("unsupported game"); }}},
      {"play", {2, [this] { return play(); }}},
      {"genmove", {1, [this] { return generate(true); }}},
      {"reg_genmove", {1, [this] { return generate(false); }}},
      {"undo", {0, [this] { return undo(); }}},
      {"showboard",
       {0, [this] { return "\n" + board_text(*game_, state()) + turn_line(*game_, state()); }}},
      {"final_score", {0, [this] { return final_score(); }}}};
};

}  // namespace

int run_gtp(Request& request) {
  if (!request.options().has("player")) RequestClock::current().set_default_seconds(5);
  GtpGame game(request);
  LineReader input = LineReader::of_gtp(STDIN_FILENO, "standard input");
  for (bool goes_on = true; goes_on; flush_output()) {
    // Other programs may write to the file while we wait.
    request.reader().release();
    const std::optional<Line> line = input.next();
    if (!line) break;
    std::vector<std::string> words = words_of(fold(printable(split(line->text, '#')[0])));
    const bool has_id =
        !words.empty() && words[0].find_first_not_of("0123456789") == std::string::npos;
    const std::string id = has_id ? words[0] : "";
    if (words.empty() && !line->is_too_long) continue;
    words.resize(std::max<std::size_t>(words.size(), has_id ? 2 : 1));
    const auto name = words.begin() + (has_id ? 1 : 0);
    try {
      print(fmt::format("={} {}\n\n", id, game.obey(*name, {name + 1, words.end()})));
      goes_on = *name != "quit";
    } catch (const InputError& error) {
      print(fmt::format("?{} {}\n\n", id, printable(request.message_of(error))));
    }
  }
  return 0;
}

}  // namespace plybase
