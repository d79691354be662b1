// Lookups of boards that come as arrays.
#include <algorithm>
#include <limits>

#include "analysis/lookahead.h"
#include "boundary.h"
#include "call.h"
#include "lookup/answer.h"
#include "notation/board/position_parser.h"

namespace plybase {
namespace {

constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

plybase_values c_values(const Values& values) {
  const RandomPlay random = values.random.value_or(RandomPlay{unknown, unknown, unknown, unknown});
  return {values.has_score ? values.score : unknown,
          values.has_distance ? values.distance : unknown,
          random.win,
          random.draw,
          random.loss,
          random.score};
}

void write_row(const Game& rules, const Answer& found, std::size_t row, const Dialect& dialect,
               const plybase_table& table) {
  if (table.values != nullptr) table.values[row] = c_values(found.values);
  if (table.to_move != nullptr) table.to_move[row] = number(found.state.to_move);
  if (table.legal != nullptr) write_legal(rules, found.state, row, table.legal, dialect);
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

// Estimates have a function of their own, since these structs have no room for them.
AnswerScope exact_scope(const Request& request) {
  return {request.scope().detail, request.scope().with_moves};
}

Answer rate_row(Oracle& oracle, const State& state, AnswerScope scope, OnUnsolved on_unsolved) try {
  return rate(oracle, state, scope);
} catch (OutOfTime& error) {
  if (on_unsolved == OnUnsolved::skip) return rate(oracle, state, {Detail::none});
  error.advise(skipping_unsolved);
  throw;
}

// As many at once as the memory allows, since they then share more blocks. Returns which were
// written.
std::vector<bool> write_stored_rows(Request& request, Oracle& oracle, const Boards& positions,
                                    AnswerScope scope, const plybase_table& table) {
  constexpr std::uint64_t bytes_per_position = 128;
  const std::uint64_t bytes_per_row =
      bytes_per_position * (scope.with_moves ? std::min(oracle.rules().actions(), 12) + 1 : 1);
  MemoryClaim claim(MemoryUse::table);
  std::size_t at_once = std::min<std::size_t>(positions.count, 1 << 18);
  while (at_once > 256 && !claim.try_resize(at_once * bytes_per_row)) at_once /= 2;
  std::vector<bool> is_done(positions.count);
  for (std::size_t first = 0; first < positions.count; first += at_once) {
    std::vector<State> states;
    for (std::size_t row = first; row < std::min(first + at_once, positions.count); ++row)
      states.push_back(positions.at(row));
    rate_stored(oracle, states, scope, [&](std::size_t index, const Answer* found) {
      is_done[first + index] = found != nullptr;
      if (found != nullptr)
        write_row(positions.rules, *found, first + index, request.dialect(), table);
    });
    request.progress().update({"looking up", first + states.size(), positions.count});
  }
  return is_done;
}

plybase_estimate c_estimate(const RandomEstimate& estimate) {
  const RandomPlay& mean = estimate.mean;
  return {mean.win, mean.draw, mean.loss, mean.score, estimate.score_error};
}

// Many rows at once keep all threads busy, even with few playouts for each.
void estimate_rows(Oracle& oracle, const Request& request, std::span<const State> states,
                   plybase_estimate* estimates, plybase_estimate* move_estimates) {
  const Game& rules = oracle.rules();
  const auto moves_of = [&](const State& state) {
    return move_estimates == nullptr ? MoveList() : rules.moves(state);
  };
  std::vector<State> positions;
  for (const State& state : states) {
    positions.push_back(state);
    for (const Move move : moves_of(state)) positions.push_back(rules.play(state, move));
  }
  const std::vector<RandomEstimate> found = oracle.estimates(positions, request.scope().playouts);
  for (auto next = found.begin(); const State& state : states) {
    *estimates++ = c_estimate(*next++);
    if (move_estimates == nullptr) continue;
    std::fill_n(move_estimates, rules.actions(),
                plybase_estimate{unknown, unknown, unknown, unknown, unknown});
    for (const Move move : moves_of(state)) {
      const int view = view_sign(state.to_move, rules.play(state, move).to_move);
      move_estimates[action_in(request.dialect(), rules, move)] =
          c_estimate(next++->before_move(view));
    }
    move_estimates += rules.actions();
  }
}

}  // namespace

}  // namespace plybase

using namespace plybase;

plybase_status plybase_lookup(plybase_db* db, const plybase_game* game, const uint8_t* board,
                              int to_move, const plybase_options* options, plybase_answer* answer) {
  return guarded([&] {
    const Game& rules = rules_of(game);
    const State state = state_of_array(rules, &required(board, "board"), to_move);
    Call call(db, "arrays", options);
    Request& request = call.request();
    const RequestClock::Running timed;
    const Answer found = rate(request.reader().oracle(game->rules), state, exact_scope(request));
    if (found.moves.size() > std::size(required(answer, "answer").moves))
      throw LimitError(
          "the position has {} moves, which is more than a plybase_answer holds; use "
          "plybase_lookup_many",
          found.moves.size());
    required(answer, "answer") = {c_values(found.values)};
    for (const RatedMove& move : found.moves) {
      plybase_move& entry = answer->moves[answer->move_count++];
      entry.action = rules.action_of(move.move);
      write_move_name(rules, move.move, entry.name);
      entry.values = c_values(move.values);
    }
  });
}

plybase_status plybase_lookup_many(plybase_db* db, const plybase_game* game, size_t count,
                                   const uint8_t* boards, const uint8_t* to_move,
                                   const plybase_options* options, const plybase_table* table) {
  return guarded([&] {
    const Game& rules = rules_of(game);
    const plybase_table& into = required(table, "table");
    Call call(db, "arrays", options);
    Request& request = call.request();
    Oracle& oracle = request.reader().oracle(game->rules);
    AnswerScope scope = exact_scope(request);
    scope.with_moves =
        scope.with_moves && (into.best != nullptr || into.move_score != nullptr ||
                             into.move_distance != nullptr || into.move_random_score != nullptr);
    const Boards positions{rules, count, boards, to_move};
    // Where rows may take long, a bad one should not wait for those before it.
    const bool is_slow = !oracle.has_table() || oracle.of_cells() == nullptr ||
                         oracle.of_cells()->gains_by_sweeping();
    const OnUnsolved on_unsolved = request.on_unsolved();
    if (is_slow) positions.for_each([](std::size_t /*row*/, const State& /*state*/) {});
    const std::vector<bool> is_done =
        may_sweep(oracle, scope) ? write_stored_rows(request, oracle, positions, scope, into)
                                 : std::vector<bool>(count);
    positions.for_each(
        [&](std::size_t row, const State& state) {
          write_row(rules, rate_row(oracle, state, scope, on_unsolved), row, request.dialect(),
                    into);
          if (is_slow || row % 256 == 0) request.progress().update({"looking up", row + 1, count});
        },
        is_done);
  });
}

plybase_status plybase_estimate_many(plybase_db* db, const plybase_game* game, size_t count,
                                     const uint8_t* boards, const uint8_t* to_move,
                                     const plybase_options* options, plybase_estimate* estimates,
                                     plybase_estimate* move_estimates) {
  return guarded([&] {
    const Game& rules = rules_of(game);
    if (count != 0) required(estimates, "estimates");
    Call call(db, "arrays", options);
    Request& request = call.request();
    const int playouts = request.scope().playouts.count;
    if (playouts == 0) throw InputError("estimates need the option playouts");
    Oracle& oracle = request.reader().any_oracle(game->rules);
    const Boards positions{rules, count, boards, to_move};
    positions.for_each([](std::size_t /*row*/, const State& /*state*/) {});
    const auto at_once = static_cast<std::size_t>(std::clamp(50'000 / playouts, 1, 1024));
    for (std::size_t row = 0; row < count; row += at_once) {
      std::vector<State> states;
      for (std::size_t i = row; i < std::min(row + at_once, count); ++i)
        states.push_back(positions.at(i));
      estimate_rows(oracle, request, states, estimates + row,
                    move_estimates == nullptr ? nullptr : move_estimates + row * rules.actions());
      request.progress().update({"playing out", row + states.size(), count});
    }
  });
}

plybase_status plybase_lookaheads(size_t count, size_t actions, const double* move_score,
                                  const double* move_distance, double* lookaheads) {
  return guarded([&] {
    for (std::size_t row = 0; row < count; ++row) {
      std::vector<Values> moves;
      for (std::size_t at = row * actions; at < (row + 1) * actions; ++at) {
        const double score = (&required(move_score, "move_score"))[at];
        const double distance = (&required(move_distance, "move_distance"))[at];
        if (std::isnan(score)) continue;
        const bool has_distance = !std::isnan(distance);
        moves.push_back({static_cast<int>(score), has_distance ? static_cast<int>(distance) : 0,
                         std::nullopt, has_distance});
      }
      const std::optional<int> lookahead = lookahead_of(moves);
      (&required(lookaheads, "lookaheads"))[row] = lookahead ? *lookahead : std::nan("");
    }
  });
}
