#include "analysis/position_walk.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "games/position_graph.h"
#include "schema/sql.h"

namespace plybase {

// A position is its class, and a small number for the side to move and the symmetry that leads from
// the class to the position.
void walk_positions(const Rules& rules, const std::function<void(const State&, bool)>& visit,
                    int last_pieces) {
  const auto& symmetries = rules.geometry().symmetries();
  const Connection scratch = Connection::scratch();
  scratch.execute(
      "CREATE TABLE layer_0 (occupied, mover, form); "
      "CREATE TABLE layer_1 (occupied, mover, form); BEGIN");
  // Makes SQLite's signed order the unsigned one. Smaller numbers take it less room.
  const Bits sign_bit = rules.geometry().all() & bit(63);

  const auto add = [&](Statement& insert, State state) {
    while (true) {
      const Position canonical = rules.class_of(state.position);
      int turn = 0;
      while (symmetries[turn].apply(canonical) != state.position) ++turn;
      insert.run(canonical.occupied() ^ sign_bit, canonical.mover ^ sign_bit,
                 turn * 4 + number(state.to_move));
      if (rules.status(state.position) != Status::pass) return;
      state = rules.play(state, pass_move);
    }
  };
  Statement insert_start(scratch, "INSERT INTO layer_0 VALUES (?, ?, ?)");
  add(insert_start, rules.start_state());

  for (int table = 0;; table = 1 - table) {
    Statement insert(scratch, fmt::format("INSERT INTO layer_{} VALUES (?, ?, ?)", 1 - table));
    Statement rows(scratch,
                   fmt::format("SELECT * FROM layer_{} GROUP BY 1, 2, 3 ORDER BY 1, 2, 3", table));
    std::optional<Position> previous;
    while (rows.step()) {
      const Bits mover = static_cast<Bits>(rows.integer(1)) ^ sign_bit;
      const Position canonical{mover, static_cast<Bits>(rows.integer(0)) ^ sign_bit ^ mover};
      const State state{symmetries[rows.integer(2) / 4].apply(canonical),
                        static_cast<Side>(rows.integer(2) % 4)};
      visit(state, previous != canonical);
      previous = canonical;
      if (canonical.pieces() == last_pieces) continue;
      for (const int cell : Cells(rules.placements(state.position))) {
        add(insert, rules.play(state, cell));
      }
    }
    if (!previous) return;
    scratch.execute(fmt::format("DELETE FROM layer_{}", table));
  }
}

void walk_opening(const Rules& rules, int last_pieces,
                  const std::function<void(const State&, bool)>& visit) {
  constexpr std::uint64_t bytes_per_position = 200;
  MemoryClaim claim;
  const PositionGraph graph = PositionGraph::within_memory(
      rules, last_pieces, bytes_per_position, claim, "listing the book of " + rules.name());
  std::vector<std::pair<Position, State>> by_class;
  by_class.reserve(graph.size());
  for (std::uint32_t index = 0; index < graph.size(); ++index)
    by_class.emplace_back(rules.class_of(graph.state(index).position), graph.state(index));
  std::ranges::stable_sort(by_class, stored_before, &std::pair<Position, State>::first);
  for (std::size_t i = 0; i < by_class.size(); ++i)
    visit(by_class[i].second, i == 0 || by_class[i - 1].first != by_class[i].first);
}

}  // namespace plybase
