#include <algorithm>
#include <cmath>
#include <utility>

#include "analysis/grading/grade_json.h"
#include "analysis/grading/players.h"
#include "boundary.h"
#include "database.h"
#include "notation/names.h"

namespace plybase {
namespace {

class CallbackAgent final : public Agent {
 public:
  CallbackAgent(const Rules& rules, plybase_agent* callback, void* context,
                const plybase_options& options)
      : rules_(rules), callback_(callback), context_(context), options_(options) {}

  std::size_t batch_size() const override { return 4096; }
  History use_of_history() const override {
    return options_.history == nullptr ? History::unused : History::wanted;
  }
  Decision decide(const Turn& turn) override { return decide_all({&turn, 1}).front(); }

  std::vector<Decision> decide_all(std::span<const Turn> turns) override {
    const std::size_t count = turns.size();
    if (count == 0) return {};
    const std::size_t actions = rules_.actions();
    std::vector<std::uint8_t> boards(count * rules_.geometry().cells());
    std::vector<std::uint8_t> to_move(count);
    std::vector<std::uint8_t> legal(count * actions);
    for (std::size_t row = 0; row < count; ++row) {
      write_state(rules_, turns[row].state, row, boards.data(), to_move.data());
      write_legal(rules_, turns[row].state.position, row, legal.data(), options_.dialect);
    }
    std::vector<double> probabilities(count * actions);
    std::vector<double> values(count, std::nan(""));
    if (options_.history != nullptr) tell_histories(turns);
    if (callback_(context_, count, boards.data(), to_move.data(), legal.data(),
                  probabilities.data(), values.data()) != 0)
      throw Stopped();

    std::vector<Decision> decisions;
    decisions.reserve(count);
    for (std::size_t row = 0; row < count; ++row) {
      try {
        decisions.push_back(decision_of(turns[row].state,
                                        std::span(probabilities).subspan(row * actions, actions),
                                        values[row]));
      } catch (InputError& error) {
        error.prefix(fmt::format("row {} of the agent's answer, for {}", row,
                                 state_text(rules_.geometry(), turns[row].state)));
        count_or_throw(error, options_.on_illegal);
        decisions.push_back(Decision::unreadable());
      }
    }
    return decisions;
  }

 private:
  void tell_histories(std::span<const Turn> turns) const {
    std::vector<std::int32_t> lengths;
    std::vector<std::int32_t> actions;
    for (const Turn& turn : turns) {
      lengths.push_back(turn.history ? static_cast<std::int32_t>(turn.history->size()) : -1);
      for (const Move move : turn.history.value_or(std::vector<Move>()))
        actions.push_back(action_in(options_.dialect, rules_, move));
    }
    // So that the pointer is never null.
    actions.push_back(0);
    options_.history(options_.history_context, turns.size(), lengths.data(), actions.data());
  }

  Decision decision_of(const State& state, std::span<double> probabilities, double value) const {
    // Single precision leaves such traces in a softmax.
    constexpr double trace = 1e-6;
    Decision decision;
    for (const Move move : rules_.moves(state.position)) {
      const double probability =
          std::exchange(probabilities[action_in(options_.dialect, rules_, move)], 0);
      if (!(probability >= 0 && probability <= 1 + trace)) {
        throw InputError("the probability {} is not a number from 0 to 1", probability);
      }
      decision.choices.push_back({move, probability});
    }
    for (std::size_t action = 0; action < probabilities.size(); ++action) {
      if (std::abs(probabilities[action]) <= trace) continue;
      decision.illegal += probabilities[action];
      if (options_.on_illegal == OnIllegal::count && probabilities[action] > 0) continue;
      throw InputError("the action {} is not legal but has the probability {:g}", action,
                       probabilities[action]);
    }
    decision.normalise(rules_.geometry());
    if (std::abs(value) > max_agent_value)
      throw InputError("the value {:g} is not within a million of 0", value);
    if (!std::isnan(value)) decision.value = value;
    return decision;
  }

  const Rules& rules_;
  plybase_agent* callback_;
  void* context_;
  const plybase_options& options_;
};

char* grade(plybase_db* db, const plybase_game* game, plybase_agent* callback, void* context,
            const plybase_options* given, std::optional<std::vector<GivenPosition>> positions) {
  const Rules& rules = rules_of(game);
  Lease lease(db, given);
  const plybase_options& options = lease.options();
  if ((callback != nullptr) == options.player.has_value())
    throw InputError("a grade needs either an agent or the option player");
  Oracle& oracle = lease.reader().oracle(game->rules);
  GradeRequest request = options.grading;
  request.positions = std::move(positions);
  const auto player = [&](const std::optional<std::string>& name) {
    return name ? make_player(
                      *name, rules, [&]() -> Oracle& { return oracle; }, request.seed)
                : nullptr;
  };
  const auto agent = options.player
                         ? player(options.player)
                         : std::make_unique<CallbackAgent>(rules, callback, context, options);
  const auto opponent = player(options.opponent);
  request.opponent = opponent.get();
  return copy_of(
      grade_json({rules, options.name.value_or(options.player.value_or("agent")), options.opponent,
                  grade_agent(oracle, *agent, request, lease.progress(), notes_of(options))}));
}

}  // namespace

}  // namespace plybase

using namespace plybase;

plybase_status plybase_grade(plybase_db* db, const plybase_game* game, plybase_agent* agent,
                             void* context, const plybase_options* options, char** json) {
  return guarded([&] {
    char*& text = required(json, "json");
    text = grade(db, game, agent, context, options, std::nullopt);
  });
}

plybase_status plybase_grade_positions(plybase_db* db, const plybase_game* game, size_t count,
                                       const uint8_t* boards, const uint8_t* to_move,
                                       plybase_agent* agent, void* context,
                                       const plybase_options* options, char** json) {
  return guarded([&] {
    char*& text = required(json, "json");
    std::vector<GivenPosition> given;
    Boards{rules_of(game), count, boards, to_move}.for_each(
        [&](std::size_t row, const State& state) {
          given.push_back({{state}, row});
        });
    text = grade(db, game, agent, context, options, std::move(given));
  });
}

plybase_status plybase_sample(plybase_db* db, const plybase_game* game, size_t count,
                              const plybase_options* options, uint8_t* boards, uint8_t* to_move) {
  return guarded([&] {
    const Rules& rules = rules_of(game);
    Lease lease(db, options);
    const plybase_options& given = lease.options();
    if (to_move != nullptr) std::fill_n(to_move, count, 0);
    std::size_t row = 0;
    draw_sample(lease.reader().oracle(game->rules),
                {count, given.grading.seed, given.grading.sample_by, given.filter,
                 given.grading.on_unsolved},
                lease.progress(), notes_of(given),
                [&](const Turn& turn) { write_state(rules, turn.state, row++, boards, to_move); });
  });
}
