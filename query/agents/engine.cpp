#include "query/agents/engine.h"

#include "base/errors.h"
#include "base/text.h"
#include "notation/names.h"

namespace plybase {
namespace {

Decision parse_answer(const Rules& rules, const State& state, std::string_view line,
                      const Dialect& dialect) {
  std::vector<std::string> words = words_of(line, " \t:=");
  Decision decision;
  if (words.size() > 2 && words[words.size() - 2] == "value") {
    decision.value = parse_agent_value(words.back());
    words.resize(words.size() - 2);
  }
  if (words.size() == 1) words.emplace_back("1");
  if (words.empty() || words.size() % 2 != 0 ||
      std::ssize(words) > std::ptrdiff_t{2} * (max_cells + 1)) {
    throw InputError("an answer is a move, or pairs of a move and its probability");
  }
  for (std::size_t i = 0; i < words.size(); i += 2) {
    if (const auto choice = parse_choice(rules, state, with_move_names(dialect, rules, words[i]),
                                         parse_probability(words[i + 1]))) {
      decision.choices.push_back(*choice);
    }
  }
  decision.normalise(rules.geometry());
  return decision;
}

}  // namespace

Engine::Engine(const Rules& rules, const std::string& command, double timeout_seconds,
               const Dialect& dialect)
    : rules_(rules),
      timeout_seconds_(timeout_seconds),
      dialect_(dialect),
      process_(command),
      answers_(process_.output(), "the engine's output") {}

Decision Engine::decide(const State& state) {
  const std::string question = state_text(rules_.geometry(), state);
  const auto deadline = LineReader::deadline_in(timeout_seconds_);
  const bool was_sent = process_.send(question + '\n');
  std::optional<Line> answer;
  try {
    answer = answers_.next(was_sent ? deadline : std::chrono::steady_clock::now());
    if (answer) {
      Decision decision = parse_answer(rules_, state, answer->text, dialect_);
      // A second line would be taken for the answer to the next position.
      if (answers_.has_line_ready()) {
        throw InputError("more lines follow; send logs to standard error");
      }
      if (was_sent) return decision;
    }
  } catch (const InputError& error) {
    throw InputError("the engine's answer {}to position {} is bad: {}",
                     answer ? quote(answer->text) + " " : "", question, error.what());
  }
  if (was_sent && !answers_.has_ended()) {
    throw SystemError(
        "the engine gave no answer to position {} within {:g} s; it must flush each line, "
        "and --timeout allows more time",
        question, timeout_seconds_);
  }
  throw SystemError("the engine {} at position {}", process_.how_it_ended(), question);
}

}  // namespace plybase
