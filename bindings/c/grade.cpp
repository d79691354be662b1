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
  CallbackAgent(const Rules& rules, plybase_agent* callback, void* context, const Dialect& dialect)
      : rules_(rules), callback_(callback), context_(context), dialect_(dialect) {}

  std::size_t batch_size() const override { return 4096; }
  Decision decide(const State& state) override { return decide_all({&state, 1}).front(); }

  std::vector<Decision> decide_all(std::span<const State> states) override {
    const std::size_t count = states.size();
    if (count == 0) return {};
    const std::size_t actions = rules_.actions();
    std::vector<std::uint8_t> boards(count * rules_.geometry().cells());
    std::vector<std::uint8_t> to_move(count);
    std::vector<std::uint8_t> legal(count * actions);
    for (std::size_t row = 0; row < count; ++row) {
      write_state(rules_, states[row], row, boards.data(), to_move.data());
      write_legal(rules_, states[row].position, row, legal.data(), dialect_);
    }
    std::vector<double> probabilities(count * actions);
    std::vector<double> values(count, std::nan(""));
    if (callback_(context_, count, boards.data(), to_move.data(), legal.data(),
                  probabilities.data(), values.data()) != 0)
      throw Stopped();

    std::vector<Decision> decisions;
    decisions.reserve(count);
    for (std::size_t row = 0; row < count; ++row) {
      try {
        decisions.push_back(decision_of(
            states[row], std::span(probabilities).subspan(row * actions, actions), values[row]));
      } catch (InputError& error) {
        error.prefix(fmt::format("row {} of the agent's answer, for {}", row,
                                 state_text(rules_.geometry(), states[row])));
        throw;
      }
    }
    return decisions;
  }

 private:
  Decision decision_of(const State& state, std::span<double> probabilities, double value) const {
    // Single precision leaves such traces in a softmax.
    constexpr double trace = 1e-6;
    Decision decision;
    for (const Move move : rules_.moves(state.position)) {
      const double probability = std::exchange(probabilities[action_in(dialect_, rules_, move)], 0);
      if (!(probability >= 0 && probability <= 1 + trace)) {
        throw InputError("the probability {} is not a number from 0 to 1", probability);
      }
      decision.choices.push_back({move, probability});
    }
    for (std::size_t action = 0; action < probabilities.size(); ++action) {
      if (std::abs(probabilities[action]) <= trace) continue;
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
  Dialect dialect_;
};

char* grade(plybase_db* db, const plybase_game* game, plybase_agent* callback, void* context,
            const plybase_options* given, std::optional<std::vector<State>> positions) {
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
  const auto agent =
      options.player ? player(options.player)
                     : std::make_unique<CallbackAgent>(rules, callback, context, options.dialect);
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
    std::vector<State> states;
    Boards{rules_of(game), count, boards, to_move}.for_each(
        [&](std::size_t /*row*/, const State& state) { states.push_back(state); });
    text = grade(db, game, agent, context, options, std::move(states));
  });
}

plybase_status plybase_sample(plybase_db* db, const plybase_game* game, size_t count,
                              const plybase_options* options, uint8_t* boards, uint8_t* to_move) {
  return guarded([&] {
    const Rules& rules = rules_of(game);
    Lease lease(db, options);
    std::mt19937_64 random(lease.options().grading.seed);
    Sampler sampler(lease.reader().oracle(game->rules), lease.options().grading.sample_by, random);
    for (std::size_t row = 0; row < count;) {
      for (const Sampled& one : sampler.next(count - row))
        write_state(rules, one.state, row++, boards, to_move);
      lease.progress().update({"sampling", row, count});
    }
  });
}
