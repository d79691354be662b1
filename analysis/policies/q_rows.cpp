// A Q-table, whose agent plays uniformly among its legal moves of highest Q.
#include <algorithm>
#include <cmath>

#include "analysis/policies/policy_rows.h"
#include "notation/names.h"

namespace plybase {
namespace {

constexpr const char* stating_missing_q =
    "`missing-q zero` or `missing-q never` says how the agent takes such a move";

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

double highest_of(const PolicyRows::QValues& values) {
  return std::ranges::max_element(values, {}, &PolicyRows::QValues::value_type::second)->second;
}

void add_value(const PolicyRows& rows, Move move, std::optional<double> q,
               PolicyRows::QValues& known) {
  const std::string name = move_word(rows.rules, move);
  if (!q && rows.missing_q) return;
  if (!q) {
    throw AmbiguousInput(Remedy{stating_missing_q},
                         "the Q-value of {} is empty, so the move may be untried, or its value a "
                         "NaN as pandas writes it",
                         name);
  }
  if (std::isnan(*q))
    throw InputError("the Q-value of {} is NaN or null, as when the training has diverged", name);
  if (known.try_emplace(move, *q).first->second != *q)
    throw InputError("the move {} has two Q-values in one position", name);
}

void add_missing_values(const PolicyRows& rows, const State& state, PolicyRows::QValues& values) {
  if (rows.missing_q == MissingQ::never || highest_of(values) > 0) return;
  for (const Move move : rows.rules.moves(state)) {
    if (!values.try_emplace(move, 0).second || rows.missing_q) continue;
    throw AmbiguousInput(Remedy{stating_missing_q},
                         "{} has no Q-value and no other is above 0, so the agent may take it for "
                         "0 and play it, or never play it",
                         move_word(rows.rules, move));
  }
}

// A pass is forced, so a list may lack it.
void check_shape(const PolicyRows& rows, const Record& record, const State& state) {
  // The order of such a game's actions is ours, and not its user's.
  if (!rows.rules.has_rules() && !parse_integer(rows.rules.move_name(rows.rules.moves(state)[0])))
    throw InputError("the moves of {} have names, so give each Q-value under its move's",
                     rows.rules.name());
  const std::ptrdiff_t length = std::ssize(record.action_values);
  if (!record.value_rows.empty()) {
    if (rows.rules.cell_rules() == nullptr)
      throw InputError("the Q-values are in rows, but {} needs one list, by action",
                       rows.rules.name());
    const Geometry& board = rows.rules.cell_rules()->geometry();
    if (length == board.cells() &&
        std::ranges::count(record.value_rows, board.width()) == board.height())
      return;
    throw InputError("the Q-values are not in {} of {}, as the board is",
                     counted(board.height(), "row"), board.width());
  }
  const int placements = rows.rules.actions() - (rows.rules.has_passes() ? 1 : 0);
  const bool may_list_pass = rows.rules.has_passes() || rows.dialect.always_lists_pass;
  if (length == placements || (length == placements + 1 && may_list_pass)) return;
  throw InputError(
      Remedy{length == placements + 1 ? "`dialect alpha-zero` has one more, for a pass" : ""},
      "the position has {}, but {} has {}", counted(length, "Q-value"), rows.rules.name(),
      counted(rows.rules.actions(), "action"));
}

// Nothing if it is not legal.
std::optional<Move> move_at(const PolicyRows& rows, const Record& record, const State& state,
                            int index) {
  if (const std::string& action = record.action_values[index].action; !action.empty()) {
    const std::optional<Choice> choice = parse_choice(rows.rules, state, action, 0, rows.dialect);
    return choice ? std::optional(choice->move) : std::nullopt;
  }
  const Rules* cells = rows.dialect.renumber != nullptr ? rows.rules.cell_rules() : nullptr;
  const int own = cells != nullptr ? rows.dialect.renumber(*cells, index) : index;
  if (record.value_rows.empty()) return rows.rules.move_of(state, own);
  return rows.rules.moves(state).contains(own) ? std::optional<Move>(own) : std::nullopt;
}

}  // namespace

void add_q_row(PolicyRows& rows, const Record& record, const Located& located) {
  const State& state = located.state;
  const bool is_over = rows.rules.status(state) == Status::over;
  if (is_over && !rows.by_state.contains(state)) ++rows.finished;
  PolicyRows::Entry& entry = rows.entry_for(state, record.line);
  const std::vector<ActionValue>& values = record.action_values;
  const bool is_list = values.front().action.empty();
  if (is_over || (is_list && values.size() == 1 && values.front().q.empty())) return;
  if (is_list) check_shape(rows, record, state);
  PolicyRows::QValues& known = entry.q_by_first_mark[located.first_mark.value_or(0)];
  for (int index = 0; index < std::ssize(values); ++index) {
    if (is_list && record.value_rows.empty() && index == rows.rules.actions()) break;
    const std::optional<double> q = parse_q(values[index].q);
    const std::optional<Move> move = move_at(rows, record, state, index);
    // A table may mask the illegal moves with anything.
    if (move) add_value(rows, *move, q, known);
    if (!move && q && !std::isnan(*q)) ++rows.illegal_moves;
  }
}

void settle_q_values(const PolicyRows& rows, PolicyRows::Entry& entry) {
  std::erase_if(entry.q_by_first_mark, [](const auto& item) { return item.second.empty(); });
  // The agent may play otherwise as x than as o. Both count alike.
  std::map<Move, double> chances;
  for (auto& [mark, values] : entry.q_by_first_mark) {
    add_missing_values(rows, entry.state, values);
    const double best = highest_of(values);
    std::erase_if(values, [&](const auto& item) { return item.second != best; });
    for (const auto& [move, q] : values)
      chances[move] += 1.0 / static_cast<double>(values.size() * entry.q_by_first_mark.size());
  }
  for (const auto& [move, chance] : chances) entry.decision.choices.push_back({move, chance});
}

}  // namespace plybase
