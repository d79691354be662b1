#include <utility>

#include "base/errors.h"
#include "base/text.h"
#include "notation/named.h"
#include "notation/names.h"
#include "notation/stream/line_reader.h"
#include "query/agents/child_process.h"
#include "query/agents/engines.h"

namespace plybase {
namespace {

class Engine final : public Agent {
 public:
  Engine(const Game& rules, const EngineSetting& setting)
      : rules_(rules),
        setting_(setting),
        process_(setting.command),
        answers_(process_.output(), "the engine's output") {}

  Decision decide(const Turn& turn) override {
    const std::string position = state_text(rules_, turn.state);
    if (setting_.reads_moves && !turn.history)
      throw InputError(
          "the engine reads moves, so give those that lead to the position with --moves");
    const std::string question =
        setting_.reads_moves ? moves_text(rules_, *turn.history) : position;
    const auto deadline = LineReader::deadline_in(setting_.timeout_seconds);
    if (setting_.on_illegal == OnIllegal::count && std::exchange(has_answered_, true) &&
        pass_over_lines(0, deadline)) {
      throw InputError(
          "the engine wrote a line that was not asked for, before position {}, so its answers may "
          "be out of step; answer with one line, and send logs to standard error",
          position);
    }
    const bool was_sent = process_.send(question + '\n');
    std::optional<Line> answer;
    try {
      answer = answers_.next(was_sent ? deadline : std::chrono::steady_clock::now());
      if (answer) {
        Decision decision = parse_answer(turn.state, answer->text);
        // A second line would be taken for the answer to the next position.
        if (answers_.has_line_ready() && pass_over_lines(0, deadline)) {
          throw InputError("more lines follow; send logs to standard error");
        }
        if (was_sent) return decision;
      }
    } catch (InputError& error) {
      error.prefix(fmt::format("the engine's answer {}to position {} is bad",
                               answer ? quote(answer->text) + " " : "", position));
      count_or_throw(error, answer ? setting_.on_illegal : OnIllegal::error);
      pass_over_rest_of_reply(deadline);
      if (was_sent) return Decision::unreadable();
    }
    if (was_sent && !answers_.has_ended()) {
      throw SystemError(
          "the engine gave no answer to position {} within {:g} s; it must flush each line, and "
          "--timeout allows more time",
          position, setting_.timeout_seconds);
    }
    throw SystemError("the engine {} at position {}", process_.how_it_ended(), position);
  }

  History use_of_history() const override {
    return setting_.reads_moves ? History::needed : History::unused;
  }

 private:
  bool names_move(const State& state, std::string_view text) const {
    return rules_.cell_rules() == nullptr && find_named_move(rules_, state, text);
  }

  // A user's own name for a move may have what otherwise parts the words.
  std::vector<std::string> words_of_answer(const State& state, std::string_view line) const {
    if (rules_.cell_rules() != nullptr) return words_of(line, " \t:=");
    if (names_move(state, line)) return {std::string(line)};
    std::vector<std::string> words;
    for (const std::string& word : quotable_words(line)) {
      const std::size_t mark =
          names_move(state, word) ? std::string::npos : word.find_last_of(":=");
      if (mark != 0) words.push_back(word.substr(0, mark));
      if (mark < word.size() - 1) words.push_back(word.substr(mark + 1));
    }
    return words;
  }

  Decision parse_answer(const State& state, std::string_view line) const {
    std::vector<std::string> words = words_of_answer(state, line);
    Decision decision;
    if (words.size() > 2 && words[words.size() - 2] == "value" && !names_move(state, "value")) {
      decision.value = parse_agent_value(words.back());
      words.resize(words.size() - 2);
    }
    if (words.size() == 1) words.emplace_back("1");
    if (words.empty() || words.size() % 2 != 0 ||
        std::ssize(words) > std::ptrdiff_t{2} * std::max(max_cells + 1, rules_.actions())) {
      throw InputError("an answer is a move, or pairs of a move and its probability");
    }
    for (std::size_t i = 0; i < words.size(); i += 2) {
      const double probability = parse_probability(words[i + 1]);
      try {
        if (const auto choice =
                parse_choice(rules_, state, words[i], probability, setting_.dialect))
          decision.choices.push_back(*choice);
      } catch (const AmbiguousInput&) {
        throw;
      } catch (const InputError&) {
        if (setting_.on_illegal != OnIllegal::count) throw;
        decision.illegal += probability;
      }
    }
    decision.normalise(rules_);
    return decision;
  }

  // Whether any had more than blanks.
  bool pass_over_lines(double quiet_seconds, LineReader::Deadline deadline) {
    bool has_text = false;
    while (const auto line = answers_.next(LineReader::deadline_in(quiet_seconds))) {
      has_text = has_text || !trim(line->text).empty();
      if (std::chrono::steady_clock::now() > deadline)
        throw SystemError("the engine does not stop writing; send logs to standard error");
    }
    return has_text;
  }

  // Prose may go on for lines. The wait is long until the engine has shown that its prose does not.
  void pass_over_rest_of_reply(LineReader::Deadline deadline) {
    constexpr int replies_to_trust = 4;
    pass_over_lines(0.003, deadline);
    if (prompt_replies_ >= replies_to_trust) return;
    const bool was_late = pass_over_lines(0.25, deadline);
    prompt_replies_ = was_late ? INT32_MIN : prompt_replies_ + 1;
  }

  const Game& rules_;
  EngineSetting setting_;
  ChildProcess process_;
  LineReader answers_;
  bool has_answered_ = false;
  // Unreadable ones that were whole at once, unless any was not.
  int prompt_replies_ = 0;
};

}  // namespace

std::unique_ptr<Agent> make_engine(const Game& rules, const EngineSetting& setting) {
  return std::make_unique<Engine>(rules, setting);
}

}  // namespace plybase
