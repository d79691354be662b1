#include "analysis/grading/agent.h"

#include <cmath>

#include "base/text.h"
#include "notation/grammar/symbols.h"
#include "notation/named.h"
#include "notation/names.h"
#include "notation/transcript.h"

namespace plybase {
namespace {

// A model may answer "**c1**." or the like.
std::string without_dressing(const std::string& reply) {
  std::string text = replace_all(replace_all(reply, "“", ""), "”", "");
  // A spreadsheet may have written 2 as 2E+00.
  if (text.ends_with("e+00") && parse_real(text)) text.resize(text.size() - 4);
  text.erase(text.find_last_not_of(" \t*_`\"'.!") + 1);
  return text.erase(0, text.find_first_not_of(" \t*_`\"'"));
}

// The name of the cell, for a pair of row and column. Any other move stays as it is.
std::string without_pair(const Rules& rules, const std::string& move, const Dialect& dialect) {
  const std::vector<std::string> words = words_of(move, " \t[](),");
  const int first = dialect.count_from.value_or(0);
  const int row = words.size() == 2 ? parse_integer(words[0]).value_or(-1) : -1;
  const int column = words.size() == 2 ? parse_integer(words[1]).value_or(-1) : -1;
  if (row < 0 || column < 0 || !has_any(move, ",[(")) return move;
  const Geometry& board = rules.geometry();
  const bool is_inside = board.contains(column - first, row - first);
  if (!dialect.settles_counting() &&
      (is_inside ? !dialect.counts_actions : board.contains(column - 1, row - 1))) {
    throw AmbiguousInput(Remedy{"`count-from 0` or `count-from 1` says which"},
                         "{} may count the rows and columns from 0, or from 1", quote(move));
  }
  if (!is_inside) throw InputError("{} is off the board", quote(move));
  const int cell = board.cell(column - first, row - first);
  return rules.move_name(dialect.renumber != nullptr ? dialect.renumber(rules, cell) : cell);
}

// Throws AmbiguousInput for a number that is a move only if it is counted otherwise. The agent's
// other numbers would then pass for the wrong moves.
void check_counting(const Rules& rules, std::string_view move, const Dialect& dialect) {
  if (dialect.settles_counting()) return;
  const std::vector<std::string> words = words_of(move, " \t[](),;:\"'");
  const double number = words.size() == 1 ? parse_real(words[0]).value_or(-1) : -1;
  const std::string_view unit = rules.look().picks_column ? "columns" : "cells";
  const Remedy remedy{"`count-from 0` or `count-from 1` says which"};
  if (!dialect.takes_numbers_for_moves(rules)) {
    if (number < 0 || number > rules.actions() || number != std::floor(number)) return;
    throw AmbiguousInput(remedy, "{:g} may count the {} from 0, or from 1", number, unit);
  }
  const int first = dialect.first_number();
  if (number != (first == 1 ? 0 : rules.actions())) return;
  throw AmbiguousInput(
      remedy, "{:g} is none of the {} from {} to {}, so it is a slip, or they are counted from {}",
      number, unit, first, rules.actions() - 1 + first, 1 - first);
}

}  // namespace

Turn Turn::after(const Game& rules, const State& from, const std::vector<Move>& moves) {
  return {replay(rules, from, moves),
          from == rules.start_state() ? std::optional(moves) : std::nullopt};
}

void count_or_throw(InputError& error, OnIllegal on_illegal) {
  if (dynamic_cast<const AmbiguousInput*>(&error) != nullptr) throw;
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

void Decision::normalise(const Game& rules) {
  double total = illegal;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    total += choices[i].probability;
    for (std::size_t j = 0; j < i; ++j) {
      if (choices[j].move != choices[i].move) continue;
      throw InputError("the move {} is given twice for one position",
                       move_word(rules, choices[i].move));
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

std::vector<Side> seats_of(const Agent* agent) {
  std::vector<Side> seats = {Side::first, Side::second};
  std::erase_if(seats, [&](Side seat) { return agent != nullptr && !agent->plays(seat); });
  return seats;
}

void require_seat(const Agent& agent, Side seat, std::string_view name) {
  if (agent.plays(seat)) return;
  throw InputError("{} has no row for the {} player, so it cannot take that seat", printable(name),
                   seat_name(seat));
}

std::optional<Choice> parse_choice(const Game& rules, const State& state, std::string_view reply,
                                   double probability, Dialect dialect) {
  std::string move(reply);
  dialect.counts_actions |= rules.graph_rules() != nullptr && !rules.look().numbers_its_moves();
  if (const Rules* cells = rules.cell_rules()) {
    move = without_pair(*cells, without_dressing(fold(reply)), dialect);
    check_counting(*cells, move, dialect);
  } else if (!find_named_move(rules, state, reply, dialect) &&
             find_named_move(rules, state, without_dressing(move), dialect)) {
    move = without_dressing(move);
  }
  if (probability == 0 && !parse_move_if_legal(rules, state, move, dialect)) return std::nullopt;
  return Choice{parse_move(rules, state, move, dialect), probability};
}

std::optional<double> parse_decimal(std::string_view text) {
  const std::string plain = replace_all(fold(trim(text)), ",", ".");
  if (!plain.ends_with('%')) return parse_real(plain);
  const auto hundredths = parse_real(trim(std::string_view(plain).substr(0, plain.size() - 1)));
  return hundredths ? std::optional(*hundredths / 100) : std::nullopt;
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
