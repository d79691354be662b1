#include <algorithm>

#include "games/notation/names.h"
#include "games/position_graph.h"
#include "query/lookup/view_rows.h"
#include "query/verify/verify.h"

namespace plybase {
namespace {

Field field_at(const Statement& row, int column) {
  if (row.type(column) == Statement::Type::real) return row.real(column);
  if (row.type(column) == Statement::Type::text) return std::string(row.bytes(column));
  if (row.is_null(column)) return {};
  const bool is_small =
      row.is_integer(column) && static_cast<int>(row.integer(column)) == row.integer(column);
  return is_small ? Field(static_cast<int>(row.integer(column)))
                  : Field("no view has such a value");
}

// Asks the view about one position at a time, as its users do, so the index is checked as well.
class ViewCheck {
 public:
  ViewCheck(Oracle& oracle, View view, std::string name)
      : oracle_(oracle),
        view_(view),
        name_(std::move(name)),
        rows_(oracle.store()->connection(),
              fmt::format("SELECT * FROM main.{} WHERE game = ? AND board = ? AND to_move = ?",
                          name_)) {}

  void check(const State& state, Findings& findings) {
    const Rules& rules = oracle_.rules();
    std::vector<ViewRow> expected = view_rows(view_, oracle_, state, board_digits);
    expected_rows_ += expected.size();
    if (view_ == View::moves) blank_moves_past_horizon(state, expected);
    rows_.with(rules.name(), board_digits(rules.geometry(), state), number(state.to_move));
    const auto is_this_row = [&](const ViewRow& row) {
      for (int column = 0; column < std::ssize(row); ++column) {
        if (field_at(rows_, column) != row[column]) return false;
      }
      return true;
    };
    while (rows_.step()) {
      if (std::erase_if(expected, is_this_row) == 1) continue;
      return findings.add(rules, state, fmt::format("the view {} has a wrong row for it", name_));
    }
    if (!expected.empty()) {
      findings.add(rules, state, fmt::format("the view {} lacks a row for it", name_));
    }
  }

  void check_nothing_else(Findings& findings) const {
    Statement total(
        oracle_.store()->connection(),
        fmt::format("SELECT count(*) FROM (SELECT 1 FROM main.{} WHERE game = ? LIMIT ?)", name_));
    total.with(oracle_.rules().name(), expected_rows_ + 1).step();
    if (static_cast<std::uint64_t>(total.integer(0)) <= expected_rows_) return;
    findings.add(oracle_.rules(), std::nullopt,
                 fmt::format("the view {} has rows for positions that cannot arise", name_));
  }

 private:
  // From `is_best` on, such a move's columns are null.
  void blank_moves_past_horizon(const State& state, std::vector<ViewRow>& moves) const {
    const bool leads_past = oracle_.store()->game().is_past_horizon(state.position.pieces() + 1);
    if (!leads_past || oracle_.rules().status(state.position) != Status::playing) return;
    for (ViewRow& row : moves) {
      std::fill(row.end() - std::ssize(value_columns()) - 1, row.end(), Field());
    }
  }

  Oracle& oracle_;
  View view_;
  std::string name_;
  Statement rows_;
  std::uint64_t expected_rows_ = 0;
};

}  // namespace

void prove_views(Oracle& oracle, Findings& findings) {
  const GameInfo& game = oracle.store()->game();
  std::array<ViewCheck, 2> checks = {ViewCheck(oracle, View::positions, "positions"),
                                     ViewCheck(oracle, View::moves, "moves")};
  if (game.layout == Layout::rows) {
    const PositionGraph graph(*game.rules);
    for (std::uint32_t index = 0; index < graph.size(); ++index) {
      if (game.is_past_horizon(graph.state(index).position.pieces())) break;
      for (ViewCheck& check : checks) check.check(graph.state(index), findings);
    }
  }
  for (const ViewCheck& check : checks) check.check_nothing_else(findings);
}

}  // namespace plybase
