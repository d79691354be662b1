#include <algorithm>
#include <limits>

#include "boundary.h"
#include "database.h"
#include "lookup/answer_json.h"
#include "lookup/reader.h"
#include "notation/board/position_parser.h"
#include "notation/locate.h"

namespace plybase {
namespace {

constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

plybase_values c_values(const Values& values) {
  const RandomPlay random = values.random.value_or(RandomPlay{unknown, unknown, unknown, unknown});
  return {static_cast<double>(values.score),
          values.has_distance ? values.distance : unknown,
          random.win,
          random.draw,
          random.loss,
          random.score};
}

void write_row(const Rules& rules, const Answer& found, std::size_t row, const Dialect& dialect,
               const plybase_table& table) {
  if (table.values != nullptr) table.values[row] = c_values(found.values);
  if (table.to_move != nullptr) table.to_move[row] = number(found.state.to_move);
  if (table.legal != nullptr) write_legal(rules, found.state.position, row, table.legal, dialect);
  const auto write = [&]<class Item>(Item* column, Item blank, auto item_of) {
    if (column == nullptr) return;
    column += row * rules.actions();
    std::fill_n(column, rules.actions(), blank);
    for (const RatedMove& move : found.moves)
      column[action_in(dialect, rules, move.move)] = item_of(c_values(move.values));
  };
  write(table.best, std::uint8_t{0},
        [&](const plybase_values& move) { return move.score == found.values.score; });
  write(table.move_score, unknown, [](const plybase_values& move) { return move.score; });
  write(table.move_distance, unknown, [](const plybase_values& move) { return move.distance; });
  write(table.move_random_score, unknown,
        [](const plybase_values& move) { return move.random_score; });
}

}  // namespace

}  // namespace plybase

using namespace plybase;

plybase_status plybase_lookup(plybase_db* db, const plybase_game* game, const uint8_t* board,
                              int to_move, const plybase_options* options, plybase_answer* answer) {
  return guarded([&] {
    const Rules& rules = rules_of(game);
    const State state = state_of_digits(rules, &required(board, "board"), to_move);
    const Lease lease(db, options);
    const RequestClock::Running timed;
    const Answer found = rate(lease.reader().oracle(game->rules), state, lease.options().scope);
    required(answer, "answer") = {c_values(found.values)};
    for (const RatedMove& move : found.moves) {
      plybase_move& entry = answer->moves[answer->move_count++];
      entry.action = rules.action_of(move.move);
      write_move_name(rules, move.move, entry.name);
      entry.values = c_values(move.values);
    }
  });
}

plybase_status plybase_game_find(plybase_db* db, const char* name, const plybase_options* options,
                                 plybase_game** game) {
  return guarded([&] {
    plybase_game*& found = required(game, "game");
    found = nullptr;
    const Lease lease(db, options);
    found = new plybase_game{lease.reader().game(&required(name, "name"))};
  });
}

plybase_status plybase_lookup_json(plybase_db* db, const char* game, const char* board,
                                   const char* to_move, const char* moves,
                                   const plybase_options* options, char** json) {
  return guarded([&] {
    char*& text = required(json, "json");
    const Lease lease(db, options);
    const RequestClock::Running timed;
    const Located located =
        locate(Record::of(text_of(game), text_of(board), text_of(to_move), text_of(moves)),
               {lease.options().dialect}, lease.reader().candidates(), notes_of(lease.options()));
    text = copy_of(answer_json(
        *located.game,
        answer(lease.reader().oracle(located.game), located.state, lease.options().scope),
        lease.options().dialect));
  });
}

plybase_status plybase_lookup_many(plybase_db* db, const plybase_game* game, size_t count,
                                   const uint8_t* boards, const uint8_t* to_move,
                                   const plybase_options* options, const plybase_table* table) {
  return guarded([&] {
    const Rules& rules = rules_of(game);
    const plybase_table& into = required(table, "table");
    Lease lease(db, options);
    Oracle& oracle = lease.reader().oracle(game->rules);
    AnswerScope scope = lease.options().scope;
    scope.with_moves =
        scope.with_moves && (into.best != nullptr || into.move_score != nullptr ||
                             into.move_distance != nullptr || into.move_random_score != nullptr);
    const Boards positions{rules, count, boards, to_move};
    // Where rows may take long, a bad one should not wait for those before it.
    const bool is_slow = !oracle.has_table() || oracle.store()->game().layout == Layout::packed;
    if (is_slow) positions.for_each([](std::size_t /*row*/, const State& /*state*/) {});
    positions.for_each([&](std::size_t row, const State& state) {
      write_row(rules, rate(oracle, state, scope), row, lease.options().dialect, into);
      if (is_slow || row % 256 == 0) lease.progress().update({"looking up", row + 1, count});
    });
  });
}
