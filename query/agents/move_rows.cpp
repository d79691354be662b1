// A policy with a row for each move that the agent may play, or for each reply that it gave.
#include <algorithm>
#include <deque>
#include <set>

#include "query/agents/policy_rows.h"

namespace plybase {
namespace {

class MoveRows final : public PolicyRows {
 public:
  MoveRows(const Rules& rules, const Dialect& dialect, OnIllegal on_illegal)
      : rules_(rules), dialect_(dialect), on_illegal_(on_illegal) {}

  void add(const Record& record, const Located& located) override {
    has_any_move_ = has_any_move_ || !record[Record::move].empty();
    if (record[Record::move].empty() && on_illegal_ != OnIllegal::count) refuse_without_move();
    const State& state = located.state;
    const bool has_probability = !record[Record::probability].empty();
    const double probability = has_probability ? parse_probability(record[Record::probability]) : 1;
    std::optional<Choice> choice;
    double illegal = 0;
    try {
      choice = parse_choice(rules_, state, record[Record::move], probability, dialect_of(record));
    } catch (InputError& error) {
      count_or_throw(error, on_illegal_);
      illegal = probability;
    }
    if (has_probability && rules_.placements(state.position) == 0) return;

    Entry*& entry = by_state_[state];
    if (entry == nullptr)
      entry = &entries_.emplace_back(Entry{record.line, state, {}, has_probability, {}});
    if (entry->has_probabilities != has_probability) {
      throw InputError("this row and line {} are for one position, but only one has a probability",
                       entry->line);
    }
    entry->decision.illegal += illegal;
    if (!choice) return;
    if (!has_probability && !record.has_stated_columns) refuse_weights(record, *choice, *entry);
    add_choice(*choice, *entry);
    if (record[Record::value].empty()) return;
    // Rows may repeat the position's value or give each move's; the weighted mean serves both. A
    // value that stands only on a move that is never played still counts.
    const double weight = probability + 1e-18;
    entry->weighted_values += weight * parse_agent_value(record[Record::value]);
    entry->weights += weight;
  }

  void fill(Policy& policy, std::size_t& line) override {
    if (!has_any_move_ && !entries_.empty()) refuse_without_move();
    for (Entry& entry : entries_) {
      line = entry.line;
      complete(entry);
      policy.add(entry.state, std::move(entry.decision));
    }
  }

 private:
  struct Entry {
    std::size_t line = 0;
    State state;
    Decision decision;
    bool has_probabilities = false;
    // Of its first row.
    Tags possible_weights;
    double weighted_values = 0;
    double weights = 0;
  };

  [[noreturn]] static void refuse_without_move() {
    throw InputError(Remedy{"`columns ROLES` names them otherwise"},
                     "there is no move; a policy needs the columns board and move, or a Q-table's "
                     "state, action and q, named in a header");
  }

  // Only where pieces fall can a number be anything but an action.
  Dialect dialect_of(const Record& record) const {
    Dialect dialect = dialect_;
    dialect.counts_actions |= record.move_is_action || !rules_.pieces_fall();
    return dialect;
  }

  // Without probabilities, each reply counts.
  static void add_choice(const Choice& choice, Entry& entry) {
    std::vector<Choice>& choices = entry.decision.choices;
    const auto earlier = std::ranges::find(choices, choice.move, &Choice::move);
    if (!entry.has_probabilities && earlier != choices.end()) return void(++earlier->probability);
    if (choices.size() > max_cells) throw InputError("the position has more rows than moves");
    choices.push_back(choice);
  }

  // A figure that differs between a position's moves may be meant to choose among them.
  static void refuse_weights(const Record& record, const Choice& choice, Entry& entry) {
    static const std::set<std::string> names = {
        "chance", "count", "frequency", "logit",      "logprob", "n",     "pi",
        "policy", "prior", "score",     "visitcount", "visits",  "weight"};
    Tags figures = {{"value", record[Record::value]}};
    std::ranges::copy_if(record.tags, std::back_inserter(figures), [](const auto& tag) {
      return names.contains(plain_column_name(tag.first)) && parse_real(tag.second);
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
          Remedy{"name it q or probability, or say what it is with `columns`"},
          "the column {} differs between this move and that of line {}, so it may choose "
          "the move, or each row may count alike",
          quote(name), entry.line);
    }
  }

  void complete(Entry& entry) const {
    Decision& decision = entry.decision;
    if (!entry.has_probabilities) {
      double replies = decision.illegal;
      for (const Choice& choice : decision.choices) replies += choice.probability;
      for (Choice& choice : decision.choices) choice.probability /= replies;
      decision.illegal /= replies;
    }
    decision.normalise(rules_.geometry());
    if (entry.weights > 0) decision.value = entry.weighted_values / entry.weights;
  }

  const Rules& rules_;
  const Dialect& dialect_;
  OnIllegal on_illegal_;
  bool has_any_move_ = false;
  std::deque<Entry> entries_;
  std::unordered_map<State, Entry*, PositionHash> by_state_;
};

}  // namespace

std::unique_ptr<PolicyRows> make_move_rows(const Rules& rules, const Dialect& dialect,
                                           OnIllegal on_illegal) {
  return std::make_unique<MoveRows>(rules, dialect, on_illegal);
}

}  // namespace plybase
