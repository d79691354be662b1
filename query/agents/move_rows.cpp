// A policy with a row for each move that the agent may play.
#include <deque>

#include "query/agents/policy_rows.h"

namespace plybase {
namespace {

class MoveRows final : public PolicyRows {
 public:
  MoveRows(const Rules& rules, const Dialect& dialect, const Notes& note, OnIllegal on_illegal)
      : rules_(rules), dialect_(dialect), note_(note), on_illegal_(on_illegal) {}

  void add(const Record& record, const Located& located) override {
    has_any_move_ = has_any_move_ || !record[Record::move].empty();
    if (record[Record::move].empty() && on_illegal_ != OnIllegal::count) refuse_without_move();
    const State& state = located.state;
    const bool has_probability = !record[Record::probability].empty();
    const double probability = has_probability ? parse_probability(record[Record::probability]) : 1;
    std::optional<Choice> choice;
    double illegal = 0;
    try {
      choice = parse_choice(rules_, state, move_of(record), probability);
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
    entry->decision.illegal = has_probability ? entry->decision.illegal + illegal
                                              : std::max(entry->decision.illegal, illegal);
    if (!choice) return;
    // A log of games repeats its rows; without probabilities that says nothing new.
    if (!has_probability && entry->decision.probability_of(choice->move) > 0) return;
    if (entry->decision.choices.size() > max_cells)
      throw InputError("the position has more rows than moves");
    entry->decision.choices.push_back(*choice);
    const std::string& value = record[Record::value];
    entry->values.push_back(value.empty() ? std::nullopt : std::optional(parse_agent_value(value)));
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
    // One for each choice.
    std::vector<std::optional<double>> values;
  };

  [[noreturn]] static void refuse_without_move() {
    throw InputError(Remedy{"`columns ROLES` names them otherwise"},
                     "there is no move; a policy needs the columns board and move, or a Q-table's "
                     "state, action and q, named in a header");
  }

  // Only where pieces fall can a number be anything but an action.
  std::string move_of(const Record& record) const {
    Dialect dialect = dialect_;
    dialect.counts_actions =
        dialect.counts_actions || record.move_is_action || !rules_.pieces_fall();
    return with_move_names(dialect, rules_, record[Record::move]);
  }

  // Rows may repeat the position's value or give each move's; the weighted mean serves both.
  void complete(Entry& entry) const {
    std::vector<Choice>& choices = entry.decision.choices;
    if (!entry.has_probabilities) {
      if (choices.size() > 1) {
        note_(std::string(
                  "with no column named probability, a position's moves count as equally likely") +
                  (entry.values[0]
                       ? "; a column named q, in the place of value, would choose the move"
                       : ""),
              {});
      }
      const double share = 1 / (static_cast<double>(choices.size()) + entry.decision.illegal);
      for (Choice& choice : choices) choice.probability = share;
      entry.decision.illegal *= share;
    }
    entry.decision.normalise(rules_.geometry());
    double sum = 0;
    double weight = 0;
    for (std::size_t i = 0; i < choices.size(); ++i) {
      if (!entry.values[i]) continue;
      // A value that stands only on a move that is never played still counts.
      const double share = choices[i].probability + 1e-18;
      sum += share * *entry.values[i];
      weight += share;
    }
    if (weight > 0) entry.decision.value = sum / weight;
  }

  const Rules& rules_;
  const Dialect& dialect_;
  const Notes& note_;
  OnIllegal on_illegal_;
  bool has_any_move_ = false;
  std::deque<Entry> entries_;
  std::unordered_map<State, Entry*, PositionHash> by_state_;
};

}  // namespace

std::unique_ptr<PolicyRows> make_move_rows(const Rules& rules, const Dialect& dialect,
                                           const Notes& note, OnIllegal on_illegal) {
  return std::make_unique<MoveRows>(rules, dialect, note, on_illegal);
}

}  // namespace plybase
