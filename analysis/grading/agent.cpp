#include "analysis/grading/agent.h"

#include <cmath>

#include "base/errors.h"
#include "base/text.h"
#include "notation/names.h"
#include "notation/transcript.h"

namespace plybase {
namespace {

std::optional<double> parse_decimal(std::string_view text) {
  const std::string plain = replace_all(fold(trim(text)), ",", ".");
  if (!plain.ends_with('%')) return parse_real(plain);
  const auto hundredths = parse_real(trim(std::string_view(plain).substr(0, plain.size() - 1)));
  return hundredths ? std::optional(*hundredths / 100) : std::nullopt;
}

}  // namespace

Turn Turn::after(const Rules& rules, const State& from, const std::vector<Move>& moves) {
  return {replay(rules, from, moves),
          from == rules.start_state() ? std::optional(moves) : std::nullopt};
}

void count_or_throw(InputError& error, OnIllegal on_illegal) {
  if (on_illegal == OnIllegal::count) return;
  if (on_illegal == OnIllegal::advise)
    error.advise({"`illegal count` takes such a reply for the worst move"});
  throw;
}

Decision Decision::uniform(const std::vector<Move>& moves) {
  Decision decision;
  for (const Move move : moves) {
    decision.choices.push_back({move, 1.0 / static_cast<double>(moves.size())});
  }
  return decision;
}

double Decision::probability_of(Move move) const {
  for (const Choice& choice : choices) {
    if (choice.move == move) return choice.probability;
  }
  return 0;
}

// Not through a standard distribution, whose results differ between libraries.
Move Decision::draw(std::mt19937_64& random) const {
  double rest = static_cast<double>(random() >> 11) * 0x1p-53;
  Move last_possible = choices.front().move;
  for (const Choice& choice : choices) {
    if (choice.probability > 0) last_possible = choice.move;
    rest -= choice.probability;
    if (rest < 0) break;
  }
  return last_possible;
}

void Decision::normalise(const Geometry& board) {
  double total = illegal;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    total += choices[i].probability;
    for (std::size_t j = 0; j < i; ++j) {
      if (choices[j].move != choices[i].move) continue;
      throw InputError("the move {} is given twice for one position",
                       move_name(board, choices[i].move));
    }
  }
  // As much as rounding each to two decimals can do.
  const double parts = static_cast<double>(choices.size()) + (illegal > 0 ? 4 : 0);
  if (total == 0 || std::abs(total - 1) > 0.005 * parts + 1e-9) {
    throw InputError("the probabilities of the position add up to {:g}, not 1", total);
  }
  for (Choice& choice : choices) choice.probability /= total;
  illegal /= total;
}

std::vector<Decision> Agent::decide_all(std::span<const Turn> turns) {
  std::vector<Decision> decisions;
  decisions.reserve(turns.size());
  for (const Turn& turn : turns) decisions.push_back(decide(turn));
  return decisions;
}

std::optional<Choice> parse_choice(const Rules& rules, const State& state, std::string_view move,
                                   double probability) {
  if (probability == 0 && !parse_move_if_legal(rules, state, move)) return std::nullopt;
  return Choice{parse_move(rules, state, move), probability};
}

double parse_probability(std::string_view text) {
  const auto probability = parse_decimal(text);
  // Single precision can put a certain move just above 1.
  if (probability && *probability >= 0 && *probability <= 1 + 1e-6) return *probability;
  throw InputError("the probability {} is not a number from 0 to 1", quote(text));
}

double parse_agent_value(std::string_view text) {
  const auto value = parse_decimal(text);
  if (value && std::abs(*value) <= max_agent_value) return *value;
  throw InputError("the value {} is not a number within a million of 0", quote(text));
}

}  // namespace plybase
