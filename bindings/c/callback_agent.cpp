// An agent that is a function of the caller's.
#include <cmath>
#include <utility>

#include "boundary.h"
#include "call.h"
#include "notation/names.h"

namespace plybase {
namespace {

// Single precision leaves such traces in a softmax.
constexpr double trace = 1e-6;

double checked_probability(double probability) {
  if (probability >= 0 && probability <= 1 + trace) return probability;
  throw InputError("the probability {} is not a number from 0 to 1", probability);
}

Decision finished(const Game& game, Decision decision, double value) {
  decision.normalise(game);
  if (std::abs(value) > max_agent_value)
    throw InputError("the value {:g} is not within a million of 0", value);
  if (!std::isnan(value)) decision.value = value;
  return decision;
}

// It gets one position as text, and so can play any game.
class MoveAgent final : public Agent {
 public:
  MoveAgent(const PlayerOrder& order, plybase_callback<plybase_move_agent> agent)
      : game_(order.rules), on_illegal_(order.on_illegal), agent_(agent) {}

  Decision decide(const Turn& turn) override {
    const MoveList moves = game_.moves(turn.state);
    const std::vector<std::string> names = move_names(game_, moves);
    std::vector<const char*> texts;
    texts.reserve(names.size());
    for (const std::string& name : names) texts.push_back(name.c_str());
    std::vector<double> probabilities(names.size() + 1);
    double value = std::nan("");
    if (agent_.function(agent_.context, game_.board_of(turn.state).c_str(),
                        number(turn.state.to_move), texts.size(), texts.data(),
                        probabilities.data(), &value) != 0)
      throw Stopped();
    try {
      Decision decision;
      for (int i = 0; i < moves.size(); ++i)
        decision.choices.push_back({moves[i], checked_probability(probabilities[i])});
      if (checked_probability(probabilities.back()) > trace)
        decision.illegal = probabilities.back();
      if (decision.illegal > 0 && on_illegal_ != OnIllegal::count)
        throw InputError("moves that are not legal have the probability {:g}", decision.illegal);
      return finished(game_, std::move(decision), value);
    } catch (InputError& error) {
      error.prefix("the agent's answer for " + state_text(game_, turn.state));
      count_or_throw(error, on_illegal_);
      return Decision::unreadable();
    }
  }

 private:
  const Game& game_;
  OnIllegal on_illegal_;
  plybase_callback<plybase_move_agent> agent_;
};

class CallbackAgent final : public Agent {
 public:
  CallbackAgent(const PlayerOrder& order, const Dialect& dialect,
                plybase_callback<plybase_agent> agent, plybase_callback<plybase_history> history)
      : rules_(*with_arrays({SharedGame(), &order.rules})),
        on_illegal_(order.on_illegal),
        dialect_(dialect),
        agent_(agent),
        history_(history) {}

  std::size_t batch_size() const override { return 4096; }
  History use_of_history() const override {
    return history_.function == nullptr ? History::unused : History::wanted;
  }
  Decision decide(const Turn& turn) override { return decide_all({&turn, 1}).front(); }

  std::vector<Decision> decide_all(std::span<const Turn> turns) override {
    const std::size_t count = turns.size();
    if (count == 0) return {};
    const std::size_t actions = rules_.actions();
    std::vector<std::uint8_t> boards(count * rules_.look().cells.size());
    std::vector<std::uint8_t> to_move(count);
    std::vector<std::uint8_t> legal(count * actions);
    for (std::size_t row = 0; row < count; ++row) {
      write_state(rules_, turns[row].state, row, boards.data(), to_move.data());
      write_legal(rules_, turns[row].state, row, legal.data(), dialect_);
    }
    std::vector<double> probabilities(count * actions);
    std::vector<double> values(count, std::nan(""));
    if (history_.function != nullptr) tell_histories(turns);
    if (agent_.function(agent_.context, count, boards.data(), to_move.data(), legal.data(),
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
                                 state_text(rules_, turns[row].state)));
        count_or_throw(error, on_illegal_);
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
        actions.push_back(action_in(dialect_, rules_, move));
    }
    // So that the pointer is never null.
    actions.push_back(0);
    history_.function(history_.context, turns.size(), lengths.data(), actions.data());
  }

  Decision decision_of(const State& state, std::span<double> probabilities, double value) const {
    Decision decision;
    for (const Move move : rules_.moves(state)) {
      double& probability = probabilities[action_in(dialect_, rules_, move)];
      decision.choices.push_back({move, checked_probability(std::exchange(probability, 0))});
    }
    for (std::size_t action = 0; action < probabilities.size(); ++action) {
      if (std::abs(probabilities[action]) <= trace) continue;
      decision.illegal += probabilities[action];
      if (on_illegal_ == OnIllegal::count && probabilities[action] > 0) continue;
      throw InputError("the action {} is not legal but has the probability {:g}", action,
                       probabilities[action]);
    }
    return finished(rules_, std::move(decision), value);
  }

  const Game& rules_;
  OnIllegal on_illegal_;
  Dialect dialect_;
  plybase_callback<plybase_agent> agent_;
  plybase_callback<plybase_history> history_;
};

}  // namespace

std::unique_ptr<Agent> make_callback_agent(const PlayerOrder& order, const Dialect& dialect,
                                           const AgentCallback& agent,
                                           plybase_callback<plybase_history> history) {
  if (const auto* by_name = std::get_if<plybase_callback<plybase_move_agent>>(&agent))
    return std::make_unique<MoveAgent>(order, *by_name);
  return std::make_unique<CallbackAgent>(order, dialect, std::get<0>(agent), history);
}

}  // namespace plybase
