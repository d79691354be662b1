// A Q-table, whose agent plays uniformly among its legal moves of highest Q.
#include <algorithm>
#include <cmath>
#include <deque>
#include <map>

#include "notation/names.h"
#include "notation/transcript.h"
#include "query/agents/policy_rows.h"

namespace plybase {
namespace {

// Nothing where the table has no value.
std::optional<double> parse_q(std::string_view text) {
  std::string plain = replace_all(fold(trim(text)), ",", ".");
  if (plain.starts_with('+')) plain.erase(0, 1);
  if (plain.empty() || plain == "nan" || plain == "none") return std::nullopt;
  if (plain.ends_with("inf") || plain.ends_with("infinity"))
    return plain.starts_with('-') ? -HUGE_VAL : HUGE_VAL;
  if (const std::optional<double> q = parse_real(plain)) return q;
  throw InputError("the Q-value {} is not a number", quote(text));
}

class QRows final : public PolicyRows {
 public:
  QRows(const Rules& rules, const Dialect& dialect, const Notes& note, PassedOver& passed_over)
      : rules_(rules), dialect_(dialect), note_(note), passed_over_(passed_over) {
    dialect_.counts_actions = true;
  }

  void add(const Record& record, const Located& located) override {
    const State& state = located.state;
    Entry*& entry = by_state_[state];
    const bool is_new = entry == nullptr;
    if (is_new) entry = &entries_.emplace_back(Entry{state, {}});
    if (rules_.status(state.position) == Status::over) {
      passed_over_.finished += is_new ? 1 : 0;
      return;
    }
    const std::vector<ActionValue>& values = record.action_values;
    const bool is_list = values.front().action.empty();
    if (is_list && values.size() == 1 && values.front().q.empty()) return;
    if (is_list) check_length(std::ssize(values));
    QValues& known = entry->by_first_mark[located.first_mark.value_or(0)];
    for (int index = 0; index < std::ssize(values) && (!is_list || index < rules_.actions());
         ++index) {
      const std::optional<double> q = parse_q(values[index].q);
      const std::optional<Move> move =
          move_of(state, is_list ? std::to_string(index) : values[index].action);
      if (q && !move) ++passed_over_.illegal_moves;
      if (q && move && known.try_emplace(*move, *q).first->second != *q)
        throw InputError("the move {} has two Q-values in one position",
                         move_name(rules_.geometry(), *move));
    }
  }

  void fill(Policy& policy, std::size_t& /*line*/) override {
    std::uint64_t with_unlisted = 0;
    for (Entry& entry : entries_) {
      std::erase_if(entry.by_first_mark, [](const auto& item) { return item.second.empty(); });
      // The agent may play otherwise as x than as o. Both count alike.
      std::map<Move, double> chances;
      for (const auto& [mark, values] : entry.by_first_mark) {
        const double best =
            std::ranges::max_element(values, {}, &QValues::value_type::second)->second;
        const auto ties = static_cast<std::size_t>(
            std::ranges::count(values, best, &QValues::value_type::second));
        for (const auto& [move, q] : values) {
          if (q == best)
            chances[move] += 1.0 / static_cast<double>(ties * entry.by_first_mark.size());
        }
        if (best <= 0 && std::ssize(values) < rules_.moves(entry.state.position).size())
          ++with_unlisted;
      }
      Decision decision;
      for (const auto& [move, chance] : chances) decision.choices.push_back({move, chance});
      if (!chances.empty()) policy.add(entry.state, std::move(decision));
    }
    if (with_unlisted == 0) return;
    note_(fmt::format(
              "in {} no Q-value is above 0 and some legal moves have none; those count as never "
              "played, so list them if the agent takes them for 0",
              counted(with_unlisted, "position")),
          {});
  }

 private:
  using QValues = std::map<Move, double>;
  struct Entry {
    State state;
    std::map<char32_t, QValues> by_first_mark;
  };

  // A pass is forced, so a list may lack it.
  void check_length(std::ptrdiff_t length) const {
    const int placements = rules_.actions() - (rules_.has_passes() ? 1 : 0);
    const bool may_list_pass = rules_.has_passes() || dialect_.always_lists_pass;
    if (length == placements || (length == placements + 1 && may_list_pass)) return;
    throw InputError(
        Remedy{length == placements + 1 ? "`dialect alpha-zero` has one more, for a pass" : ""},
        "the position has {}, but {} has {}", counted(length, "Q-value"), rules_.name(),
        counted(rules_.actions(), "action"));
  }

  std::optional<Move> move_of(const State& state, const std::string& action) const {
    // A spreadsheet or pandas may have written 2 as 2.0.
    const std::string plain = action.ends_with(".0") ? action.substr(0, action.size() - 2) : action;
    if (words_of(plain, " ,").size() > 1 || (rules_.actions() <= 10 && parse_integer(plain) > 9))
      throw InputError("the action {} is not one number from 0 to {}, nor a move such as b2",
                       quote(action), rules_.actions() - 1);
    return parse_move_if_legal(rules_, state, with_move_names(dialect_, rules_, plain));
  }

  const Rules& rules_;
  Dialect dialect_;
  const Notes& note_;
  PassedOver& passed_over_;
  std::deque<Entry> entries_;
  std::unordered_map<State, Entry*, PositionHash> by_state_;
};

}  // namespace

std::unique_ptr<PolicyRows> make_q_rows(const Rules& rules, const Dialect& dialect,
                                        const Notes& note, PassedOver& passed_over) {
  return std::make_unique<QRows>(rules, dialect, note, passed_over);
}

}  // namespace plybase
