#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "games/catalog.h"
#include "notation/names.h"
#include "notation/stream/line_reader.h"
#include "notation/transcript.h"
#include "query/agents/child_process.h"
#include "query/agents/engines.h"

namespace plybase {
namespace {

const Rules& checked_for_gtp(const Rules& rules) {
  const Geometry& board = rules.geometry();
  const std::string plain = fmt::format("othello-{0}x{0}", board.width());
  if (rules.name() == plain || rules.name() == plain + "+tournament") return rules;
  throw InputError("a GTP engine plays plain Othello on a square board, not {}", rules.name());
}

InputError refusal_of(const std::string& command, const std::string& reply) {
  return InputError("the GTP engine refused {}: {}", quote(command), quote(reply));
}

bool is_opening_of(const Rules& rules, const std::string& moves) try {
  return !parse_transcript(rules, rules.start_state(), moves).empty();
} catch (const InputError&) {
  return false;
}

std::string_view gtp_colour(Side side) {
  return side == Side::first ? "black" : "white";
}

class GtpEngine final : public Agent {
 public:
  GtpEngine(const Rules& rules, const EngineSetting& setting)
      : rules_(checked_for_gtp(rules)),
        timeout_seconds_(setting.timeout_seconds),
        on_illegal_(setting.on_illegal),
        process_(setting.command),
        replies_(LineReader::of_gtp(process_.output(), "the GTP engine's output")) {
    require(fmt::format("boardsize {}", rules.geometry().width()));
    require("clear_board");
  }

  Decision decide(const Turn& turn) override {
    if (!turn.history)
      throw InputError("GTP cannot set up a position; give the moves that lead to it with --moves");
    follow(*turn.history);
    const State& state = turn.state;
    const std::string answer = require(fmt::format("genmove {}", gtp_colour(state.to_move)));
    if (fold(printable(answer)) == "resign") return Decision::resignation();
    try {
      return Decision::uniform({played_.emplace_back(parse_move(rules_, state, answer))});
    } catch (InputError& error) {
      error.prefix(fmt::format("the GTP engine's move {} in position {} is bad", quote(answer),
                               state_text(rules_, state)));
      refuse_other_size();
      count_or_throw(error, on_illegal_);
    }
    // Nobody knows what is on its board now.
    require("clear_board");
    played_.clear();
    return Decision::unreadable();
  }

  History use_of_history() const override { return History::needed; }

 private:
  struct Reply {
    bool is_success;
    std::string text;
  };

  void follow(const std::vector<Move>& moves) {
    if (played_.size() > moves.size() ||
        !std::equal(played_.begin(), played_.end(), moves.begin())) {
      require("clear_board");
      played_.clear();
    }
    while (played_.size() < moves.size()) {
      const Move move = moves[played_.size()];
      const std::string command = fmt::format(
          "play {} {}", gtp_colour(played_.size() % 2 == 0 ? Side::first : Side::second),
          rules_.move_name(move));
      // Some engines need to hear of a pass, and others have made it already and refuse it.
      if (move == pass_move) {
        send(command);
      } else if (const Reply reply = send(command); !reply.is_success) {
        refuse_other_size();
        throw refusal_of(command, reply.text);
      }
      played_.push_back(move);
    }
  }

  // Throws InputError if the engine plays on another board. It changes the engine's position.
  // GTP cannot ask for the size, but two moves from the start fit only one. It is asked once,
  // before the engine gets the blame for anything.
  void refuse_other_size() {
    if (std::exchange(has_shown_size_, true)) return;
    require("clear_board");
    std::string moves;
    for (const Side side : {Side::first, Side::second}) {
      moves += send(fmt::format("genmove {}", gtp_colour(side))).text + ' ';
      if (!is_opening_of(rules_, moves)) break;
    }
    if (is_opening_of(rules_, moves)) return;
    for (const int size : {8, 6, 4}) {
      if (!is_opening_of(*make_game(fmt::format("othello-{0}x{0}", size)), moves)) continue;
      throw InputError(
          "the GTP engine accepted 'boardsize {}' but ignores it: it opens with {}, as on {}x{}",
          rules_.geometry().width(), quote(trim(moves)), size, size);
    }
  }

  // A reply begins with = or ? and ends with an empty line.
  Reply send(const std::string& command) {
    const auto deadline = LineReader::deadline_in(timeout_seconds_);
    const bool was_sent = process_.send(command + '\n');
    std::optional<Reply> reply;
    while (const std::optional<Line> line = was_sent && std::chrono::steady_clock::now() < deadline
                                                ? replies_.next(deadline)
                                                : std::nullopt) {
      const std::string_view text = trim(line->text);
      if (reply && text.empty()) return *reply;
      if (reply || text.empty()) continue;
      if (text[0] != '=' && text[0] != '?')
        throw InputError("the GTP engine answered {} with {}, which is not GTP", quote(command),
                         quote(text));
      reply = {text[0] == '=', std::string(trim(text.substr(1)))};
    }
    if (was_sent && !replies_.has_ended()) {
      throw SystemError(
          "the GTP engine did not answer {} within {:g} s; --timeout allows more time",
          quote(command), timeout_seconds_);
    }
    throw SystemError("the GTP engine {} at {}", process_.how_it_ended(), quote(command));
  }

  std::string require(const std::string& command) {
    const Reply reply = send(command);
    if (!reply.is_success) throw refusal_of(command, reply.text);
    return reply.text;
  }

  const Rules& rules_;
  double timeout_seconds_;
  OnIllegal on_illegal_;
  ChildProcess process_;
  LineReader replies_;
  // What is on the engine's board.
  std::vector<Move> played_;
  bool has_shown_size_ = false;
};

}  // namespace

std::unique_ptr<Agent> make_gtp_engine(const Rules& rules, const EngineSetting& setting) {
  return std::make_unique<GtpEngine>(rules, setting);
}

}  // namespace plybase
