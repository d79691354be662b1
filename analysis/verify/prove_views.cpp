#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <utility>

#include "analysis/position_walk.h"
#include "analysis/verify/verify.h"
#include "games/position_graph.h"
#include "lookup/view_rows.h"
#include "notation/names.h"
#include "schema/open.h"

namespace plybase {
namespace {

Field field_at(const Statement& row, int column) {
  const Statement::Type type = row.type(column);
  if (type == Statement::Type::real) return row.real(column);
  if (type == Statement::Type::text) return std::string(row.bytes(column));
  if (type == Statement::Type::null) return {};
  if (type == Statement::Type::integer) {
    const std::int64_t number = row.integer(column);
    if (std::in_range<int>(number)) return static_cast<int>(number);
  }
  return "no view has such a value";
}

// Each thread needs a connection, with caches of its own.
constexpr int most_threads = 8;

const char* name_of(View view) {
  return view == View::positions ? "positions" : "moves";
}

// Asks the view about one position at a time, as its users do, so the index is checked as well.
class ViewCheck {
 public:
  ViewCheck(ClassStore& store, View view)
      : oracle_(store.game().rules, [&store] { return &store; }),
        view_(view),
        rows_(store.connection(),
              fmt::format("SELECT * FROM main.{} WHERE game = ? AND board = ? AND to_move = ?",
                          name_of(view))),
        row_(view_columns(view, format_version(store.connection())).size()) {}

  // Returns how many rows the position should have.
  std::size_t check(const State& state, Findings& findings) {
    const Rules& rules = oracle_.rules();
    std::vector<ViewRow> expected = expected_rows_of(state);
    const std::size_t expected_rows = expected.size();
    rows_.with(rules.name(), rules.board_of(state), number(state.to_move));
    bool is_wrong = false;
    while (!is_wrong && rows_.step()) {
      for (int column = 0; column < std::ssize(row_); ++column)
        row_[column] = field_at(rows_, column);
      is_wrong = std::erase(expected, row_) != 1;
    }
    if (is_wrong || !expected.empty()) {
      findings.add(rules, state,
                   fmt::format("the view {} {} for it", name_of(view_),
                               is_wrong ? "has a wrong row" : "lacks a row"));
    }
    return expected_rows;
  }

 private:
  // A move that leads past the horizon has null from `is_best` on, so nothing is solved for it.
  std::vector<ViewRow> expected_rows_of(const State& state) {
    const Rules& rules = oracle_.rules();
    const bool leads_past = oracle_.stored_game()->is_past_horizon(state.position.pieces() + 1);
    if (view_ != View::moves || !leads_past || rules.status(state.position) != Status::playing) {
      std::vector<ViewRow> rows = view_rows(view_, oracle_, state);
      for (ViewRow& row : rows) row.resize(row_.size());
      return rows;
    }
    std::vector<ViewRow> rows;
    for (const Move move : rules.moves(state.position)) {
      rows.push_back({rules.name(), rules.board_of(state), number(state.to_move),
                      rules.move_name(move), rules.board_of(rules.play(state, move))});
      rows.back().resize(view_columns(view_, first_format).size());
      rows.back().resize(row_.size(), number(other(state.to_move)));
    }
    return rows;
  }

  CellOracle oracle_;
  View view_;
  Statement rows_;
  ViewRow row_;
};

// Returns how many rows the view should have. Each oracle takes a share of the positions.
std::uint64_t check_rows(View view, const std::vector<State>& states,
                         const std::vector<std::unique_ptr<ClassStore>>& stores,
                         Findings& findings) {
  const std::size_t shares = stores.size();
  std::vector<Findings> found(shares);
  std::atomic<std::uint64_t> expected_rows = 0;
  tbb::parallel_for(std::size_t{0}, shares, [&](std::size_t share) {
    ViewCheck check(*stores[share], view);
    std::uint64_t rows = 0;
    const std::size_t end = states.size() * (share + 1) / shares;
    for (std::size_t index = states.size() * share / shares; index < end; ++index) {
      rows += check.check(states[index], found[share]);
    }
    expected_rows += rows;
  });
  for (const Findings& part : found) findings.add_all(part);
  return expected_rows;
}

void check_nothing_else(View view, const ClassStore& store, std::uint64_t expected_rows,
                        Findings& findings) {
  const Rules& rules = *store.game().rules;
  Statement total(store.connection(),
                  fmt::format("SELECT count(*) FROM (SELECT 1 FROM main.{} WHERE game = ? LIMIT ?)",
                              name_of(view)));
  total.with(rules.name(), expected_rows + 1).step();
  if (static_cast<std::uint64_t>(total.integer(0)) <= expected_rows) return;
  findings.add(rules, std::nullopt,
               fmt::format("the view {} has rows for positions that cannot arise", name_of(view)));
}

// Some at a time, if the memory does not hold the whole graph.
void visit_states_in_views(const GameInfo& game,
                           const std::function<void(const std::vector<State>&)>& visit) {
  constexpr std::uint64_t bytes_per_position = 200;
  const int last_pieces = game.layers.back().pieces;
  std::vector<State> states;
  MemoryClaim claim;
  if (claim.try_resize(game.orientations() * bytes_per_position)) {
    const PositionGraph graph(*game.rules, UINT32_MAX, last_pieces);
    for (std::uint32_t index = 0; index < graph.size(); ++index)
      states.push_back(graph.state(index));
  } else {
    const auto add = [&](const State& state, bool /*opens_class*/) {
      states.push_back(state);
      if (states.size() == 1 << 14) visit(std::exchange(states, {}));
    };
    walk_positions(*game.rules, add, last_pieces);
  }
  visit(states);
}

}  // namespace

void prove_views(const ClassStore& store, Findings& findings) {
  const bool has_rows = store.game().layout == Layout::rows;
  constexpr std::uint64_t bytes_per_thread = 8 << 20;
  MemoryClaim claim(MemoryUse::table);
  std::vector<std::unique_ptr<ClassStore>> stores;
  stores.push_back(open_store(store.connection(), store.game()));
  while (has_rows &&
         std::ssize(stores) < std::min(most_threads, tbb::this_task_arena::max_concurrency()) &&
         claim.try_resize(4 * (stores.size() + 1) * bytes_per_thread)) {
    const std::optional<Connection> twin = store.connection().twin();
    if (!twin) break;
    for (const Connection& connection : {*twin, store.connection()})
      connection.execute(fmt::format("PRAGMA cache_size = -{}", bytes_per_thread >> 10));
    stores.push_back(open_store(*twin, store.game()));
  }
  std::map<View, std::uint64_t> rows = {{View::positions, 0}, {View::moves, 0}};
  if (has_rows) {
    visit_states_in_views(store.game(), [&](const std::vector<State>& states) {
      for (auto& [view, total] : rows) total += check_rows(view, states, stores, findings);
    });
  }
  for (const auto& [view, total] : rows) check_nothing_else(view, store, total, findings);
}

}  // namespace plybase
