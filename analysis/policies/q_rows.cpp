// A Q-table, whose agent plays uniformly among its legal moves of highest Q.
#include <algorithm>
#include <cmath>
#include <deque>
#include <map>

#include "analysis/policies/policy_rows.h"
#include "notation/names.h"

namespace plybase {
namespace {

// Nothing for an empty cell.
std::optional<double> parse_q(std::string_view text) {
  if (const std::optional<double> q = parse_decimal(text)) return q;
  const std::string plain = fold(trim(text));
  if (plain.empty()) return std::nullopt;
  if (plain.ends_with("nan") || plain == "none" || plain == "null") return NAN;
  if (plain.ends_with("inf") || plain.ends_with("infinity"))
    return plain.starts_with('-') ? -HUGE_VAL : HUGE_VAL;
  throw InputError("the Q-value {} is not a number", quote(text));
}

class QRows final : public PolicyRows {
 public:
  QRows(const Rules& rules, const Dialect& dialect, std::optional<MissingQ> missing_q,
        PassedOver& passed_over)
      : rules_(rules), dialect_(dialect), missing_q_(missing_q), passed_over_(passed_over) {
    dialect_.counts_actions = true;
  }

  void add(const Record& record, const Located& located) override {
    const State& state = located.state;
    Entry*& entry = by_state_[state];
    const bool is_new = entry == nullptr;
    if (is_new) entry = &entries_.emplace_back(Entry{record.line, state, {}});
    if (rules_.status(state.position) == Status::over) {
      passed_over_.finished += is_new ? 1 : 0;
      return;
    }
    const std::vector<ActionValue>& values = record.action_values;
    const bool is_list = values.front().action.empty();
    if (is_list && values.size() == 1 && values.front().q.empty()) return;
    if (is_list) check_shape(record);
    QValues& known = entry->by_first_mark[located.first_mark.value_or(0)];
    for (int index = 0; index < std::ssize(values); ++index) {
      if (is_list && record.value_rows.empty() && index == rules_.actions()) break;
      const std::optional<double> q = parse_q(values[index].q);
      const std::optional<Move> move = move_at(record, state, index);
      // A table may mask the illegal moves with anything.
      if (move) add_value(*move, q, known);
      if (!move && q && !std::isnan(*q)) ++passed_over_.illegal_moves;
    }
  }

  void fill(Policy& policy, std::size_t& line) override {
    for (Entry& entry : entries_) {
      line = entry.line;
      std::erase_if(entry.by_first_mark, [](const auto& item) { return item.second.empty(); });
      // The agent may play otherwise as x than as o. Both count alike.
      std::map<Move, double> chances;
      for (auto& [mark, values] : entry.by_first_mark) {
        add_missing_values(entry.state, values);
        const double best = highest_of(values);
        const auto ties = static_cast<std::size_t>(
            std::ranges::count(values, best, &QValues::value_type::second));
        for (const auto& [move, q] : values) {
          if (q == best)
            chances[move] += 1.0 / static_cast<double>(ties * entry.by_first_mark.size());
        }
      }
      Decision decision;
      for (const auto& [move, chance] : chances) decision.choices.push_back({move, chance});
      if (!chances.empty()) policy.add(entry.state, std::move(decision));
    }
  }

 private:
  using QValues = std::map<Move, double>;
  struct Entry {
    std::size_t line;
    State state;
    std::map<char32_t, QValues> by_first_mark;
  };

  static double highest_of(const QValues& values) {
    return std::ranges::max_element(values, {}, &QValues::value_type::second)->second;
  }

  static Remedy stating_missing_q() {
    return {"`missing-q zero` or `missing-q never` says how the agent takes such a move"};
  }

  void add_value(Move move, std::optional<double> q, QValues& known) const {
    const std::string name = move_name(rules_.geometry(), move);
    if (!q && missing_q_) return;
    if (!q) {
      throw AmbiguousInput(
          stating_missing_q(),
          "the Q-value of {} is empty, so the move may be untried, or its value a NaN "
          "as pandas writes it",
          name);
    }
    if (std::isnan(*q))
      throw InputError("the Q-value of {} is NaN or null, as when the training has diverged", name);
    if (known.try_emplace(move, *q).first->second != *q)
      throw InputError("the move {} has two Q-values in one position", name);
  }

  void add_missing_values(const State& state, QValues& values) const {
    if (missing_q_ == MissingQ::never || highest_of(values) > 0) return;
    for (const Move move : rules_.moves(state.position)) {
      if (!values.try_emplace(move, 0).second || missing_q_) continue;
      throw AmbiguousInput(
          stating_missing_q(),
          "{} has no Q-value and no other is above 0, so the agent may take it for 0 "
          "and play it, or never play it",
          move_name(rules_.geometry(), move));
    }
  }

  // A pass is forced, so a list may lack it.
  void check_shape(const Record& record) const {
    const Geometry& board = rules_.geometry();
    const std::ptrdiff_t length = std::ssize(record.action_values);
    if (!record.value_rows.empty()) {
      if (length == board.cells() &&
          std::ranges::count(record.value_rows, board.width()) == board.height())
        return;
      throw InputError("the Q-values are not in {} of {}, as the board is",
                       counted(board.height(), "row"), board.width());
    }
    const int placements = rules_.actions() - (rules_.has_passes() ? 1 : 0);
    const bool may_list_pass = rules_.has_passes() || dialect_.always_lists_pass;
    if (length == placements || (length == placements + 1 && may_list_pass)) return;
    throw InputError(
        Remedy{length == placements + 1 ? "`dialect alpha-zero` has one more, for a pass" : ""},
        "the position has {}, but {} has {}", counted(length, "Q-value"), rules_.name(),
        counted(rules_.actions(), "action"));
  }

  // Nothing if it is not legal.
  std::optional<Move> move_at(const Record& record, const State& state, int index) const {
    if (const std::string& action = record.action_values[index].action; !action.empty()) {
      const std::optional<Choice> choice = parse_choice(rules_, state, action, 0, dialect_);
      return choice ? std::optional(choice->move) : std::nullopt;
    }
    const int own = dialect_.renumber != nullptr ? dialect_.renumber(rules_, index) : index;
    if (record.value_rows.empty()) return rules_.move_of(state.position, own);
    return rules_.moves(state.position).contains(own) ? std::optional<Move>(own) : std::nullopt;
  }

  const Rules& rules_;
  Dialect dialect_;
  std::optional<MissingQ> missing_q_;
  PassedOver& passed_over_;
  std::deque<Entry> entries_;
  std::unordered_map<State, Entry*, PositionHash> by_state_;
};

}  // namespace

std::unique_ptr<PolicyRows> make_q_rows(const Rules& rules, const Dialect& dialect,
                                        std::optional<MissingQ> missing_q,
                                        PassedOver& passed_over) {
  return std::make_unique<QRows>(rules, dialect, missing_q, passed_over);
}

}  // namespace plybase
