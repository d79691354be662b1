// A policy with a row for each move that the agent may play, or for each reply that it gave.
#include <algorithm>
#include <set>

#include "analysis/policies/policy_rows.h"

namespace plybase {
namespace {

// Its choice, or else how much it adds to the illegal replies. GCC 12 drops the first value of an
// optional that is assigned in a try block, so each way out returns its own.
std::pair<std::optional<Choice>, double> read_reply(const PolicyRows& rows, const Record& record,
                                                    const State& state, double probability) try {
  Dialect dialect = rows.dialect;
  dialect.counts_actions |= record.move_is_action || !rows.rules.look().numbers_its_moves();
  return {parse_choice(rows.rules, state, record[Record::move], probability, dialect), 0};
} catch (InputError& error) {
  count_or_throw(error, rows.on_illegal);
  return {std::nullopt, probability};
}

double weight_of(PolicyRows& rows, const Record& record) {
  const std::string& text = record[Record::weight];
  if (std::exchange(rows.has_weights, !text.empty()) == text.empty())
    throw InputError("this row has {} weight, unlike the one before", text.empty() ? "no" : "a");
  const std::string plain = fold(text);
  const double weight = text.empty() ? 1 : parse_decimal(text).value_or(-1);
  if (weight < 0 || weight > 1e15)
    throw InputError("the weight {} is not a number from 0 up", quote(text));
  if (const std::size_t comma = plain.find(',');
      comma != std::string::npos && plain.size() == comma + 4 && weight >= 1 && weight < 1000) {
    throw AmbiguousInput(
        "the comma in the weight {} may group thousands, or begin the decimals; leave it out, or "
        "write a point",
        quote(text));
  }
  return weight;
}

bool only_numbers_rows(std::string_view column) {
  static const std::set<std::string> names = {
      "#",   "attempt", "date",   "episode", "id",   "index", "inputline", "line",
      "row", "run",     "sample", "seed",    "step", "time",  "timestamp", "trial"};
  const std::vector<std::string> words = words_of(fold(printable(column)), " _-");
  return !words.empty() &&
         (names.contains(plain_column_name(column)) || names.contains(words.back()));
}

// A figure that differs between a position's moves may be meant to choose among them.
void refuse_weights(const Record& record, const Choice& choice, PolicyRows::Entry& entry) {
  Tags figures = {{"value", record[Record::value]}};
  std::ranges::copy_if(record.tags, std::back_inserter(figures), [](const auto& tag) {
    return !only_numbers_rows(tag.first) && has_only(tag.second, "0123456789+-.,eE% ");
  });
  const std::vector<Choice>& choices = entry.decision.choices;
  if (choices.empty()) entry.possible_weights = figures;
  if (choices.empty() || choices.front().move == choice.move) return;
  for (const auto& [name, figure] : figures) {
    const auto first = std::ranges::find(entry.possible_weights, name, &Tags::value_type::first);
    if (figure.empty() || first == entry.possible_weights.end() || first->second.empty() ||
        first->second == figure)
      continue;
    throw AmbiguousInput(
        Remedy{"name it weight, probability or q, or say what it is with `columns`"},
        "the column {} differs between this move and that of line {}, so it may choose "
        "the move, or each row may count alike",
        quote(name), entry.line);
  }
}

}  // namespace

void add_move_row(PolicyRows& rows, const Record& record, const State& state) {
  const bool has_probability = !record[Record::probability].empty();
  const double probability =
      has_probability ? parse_probability(record[Record::probability]) : weight_of(rows, record);
  const auto [choice, illegal] = read_reply(rows, record, state, probability);
  if ((has_probability || probability == 0) && rows.rules.status(state) != Status::playing) return;

  PolicyRows::Entry& entry = rows.entry_for(state, record.line);
  if (std::exchange(entry.has_probabilities, has_probability) == !has_probability) {
    throw InputError("this row and line {} are for one position, but only one has a probability",
                     entry.line);
  }
  entry.decision.illegal += illegal;
  if (!choice) return;
  if (!has_probability && !record.has_stated_columns && record[Record::weight].empty())
    refuse_weights(record, *choice, entry);
  // Without probabilities, each reply counts, by its weight if it has one.
  std::vector<Choice>& choices = entry.decision.choices;
  const auto earlier = std::ranges::find(choices, choice->move, &Choice::move);
  if (!has_probability && earlier != choices.end()) {
    earlier->probability += probability;
  } else {
    if (std::ssize(choices) > std::max(max_cells, rows.rules.actions()))
      throw InputError("the position has more rows than moves");
    choices.push_back(*choice);
  }
  if (record[Record::value].empty()) return;
  // Rows may repeat the position's value or give each move's; the weighted mean serves both. A
  // value that stands only on a move that is never played still counts.
  const double weight = probability + 1e-18;
  entry.weighted_values += weight * parse_agent_value(record[Record::value]);
  entry.weights += weight;
}

void settle_moves(const PolicyRows& rows, PolicyRows::Entry& entry) {
  Decision& decision = entry.decision;
  if (entry.has_probabilities != true) {
    double replies = decision.illegal;
    for (const Choice& choice : decision.choices) replies += choice.probability;
    if (replies == 0) throw InputError("the weights of the position add up to 0");
    for (Choice& choice : decision.choices) choice.probability /= replies;
    decision.illegal /= replies;
  }
  decision.normalise(rows.rules);
  if (entry.weights > 0) decision.value = entry.weighted_values / entry.weights;
}

}  // namespace plybase
