#include "lookup/graph_rules_oracle.h"

#include "base/request_clock.h"

namespace plybase {
namespace {

// All go by GraphRules::classes_from(), so that no answer depends on the machine.

constexpr double most_classes_without_solver = 150'000;
constexpr double most_classes_on_the_spot = 6'000'000;

LimitError too_large_to_walk(const GraphRules& rules) {
  if (has_score_solver(rules)) {
    return LimitError(Remedy{"`values score` gives the scores"},
                      "this position of {} leads to too many others for more than its score",
                      rules.name());
  }
  return LimitError(Remedy{"`values none` with `playouts` gives estimates"},
                    "this position of {0} leads to too many others to solve on the spot; where "
                    "memory allows, plybase-build {1} stores the game",
                    rules.name(), rules.definition().empty() ? rules.name() : "RULES.json");
}

}  // namespace

GraphRulesOracle::GraphRulesOracle(SharedGraphRules rules, StoreSource store)
    : rules_(std::move(rules)), store_(std::move(store)), is_small_(rules_->is_small()) {}

template <class Question>
auto GraphRulesOracle::ask_solver(const State& state, Question question) {
  const RequestClock::Running timed;
  if (!solver_) solver_ = make_score_solver(*rules_);
  solver_->set_threads(effort().resources.threads.value_or(available_cores()));
  // Even a vast position gets a moment, in which a quick win would show.
  const RequestClock& clock = RequestClock::current();
  const RequestClock::Watch judging(
      [&, may_refuse = !clock.stated_seconds() && solver_->is_vast(state)] {
        if (may_refuse && clock.spent() > 1)
          throw OutOfTime(Remedy{"`time SECONDS` tries for longer"},
                          "this position of {} is too large to solve within {:g} s", rules_->name(),
                          clock.allowed_seconds());
      });
  return question(*solver_);
}

bool GraphRulesOracle::is_walked(const State& state) const {
  return is_small_ ||
         rules_->classes_from(state) <=
             (has_score_solver(*rules_) ? most_classes_without_solver : most_classes_of_small_game);
}

bool GraphRulesOracle::needs_solver(const State& state, Detail detail) const {
  if (!has_score_solver(*rules_) || is_small_ || has_table()) return false;
  return detail == Detail::score || (!is_walked(state) && effort().values < Detail::minimax);
}

bool GraphRulesOracle::is_hopeless(const State& state) {
  if (has_table()) return false;
  if (!has_score_solver(*rules_)) return rules_->classes_from(state) > most_classes_on_the_spot;
  return ask_solver(state, [&](ScoreSolver& solver) { return solver.is_vast(state); });
}

Values GraphRulesOracle::values_of_move(const State& state, Move move, Detail detail) {
  const State next = rules_->play(state, move);
  return values_for(state, next, detail).before(move, view_sign(state.to_move, next.to_move));
}

bool GraphRulesOracle::is_worth(const State& state, Move move, const Values& best) {
  const State next = rules_->play(state, move);
  if (best.has_distance || !needs_solver(state, Detail::score) || is_stored(next))
    return Oracle::is_worth(state, move, best);
  return ask_solver(next, [&](ScoreSolver& solver) {
    return next.to_move == state.to_move ? solver.reaches(next, best.score)
                                         : !solver.reaches(next, 1 - best.score);
  });
}

std::optional<RandomPlay> GraphRulesOracle::exact_random_play(const State& state) {
  if (!is_quick(state) && effort().values != Detail::all) return std::nullopt;
  return values(state, Detail::all).random;
}

Values GraphRulesOracle::values_for(const State& asked, const State& state, Detail detail) {
  if (detail == Detail::none) return Values::unknown();
  const std::optional<Values> found = stored(state);
  if (needs_solver(asked, detail)) {
    const auto score = [&](ScoreSolver& solver) { return solver.score(state); };
    return Values{found ? found->score : ask_solver(state, score)}.cut_to(Detail::score);
  }
  if (!has_table()) return walked(asked, state);
  // A table without random-play values answers without them, unless they were asked for by name.
  const bool wants_random = store_()->graph().has_random_values ||
                            (detail == Detail::all && effort().values == Detail::all);
  if (found && (found->random || !wants_random)) return *found;
  return walked(asked, state).cut_to(wants_random ? Detail::all : Detail::minimax);
}

std::optional<Values> GraphRulesOracle::stored(const State& state) {
  GraphBlocks* store = store_();
  return store != nullptr ? store->find(rules_->class_of(state)) : std::nullopt;
}

Values GraphRulesOracle::walked(const State& asked, const State& state) {
  constexpr std::size_t most_walks = 4;
  if (rules_->status(state) == Status::over) return Values::finished(rules_->final_score(state));
  const Position position = rules_->class_of(state);
  for (const Walked& walk : walks_) {
    if (const Node node = walk.classes.value().find(position); node != no_node)
      return walk.classes.value().values(node);
  }
  // One walk from the start answers all that a small game is ever asked.
  const State root = is_small_ && walks_.empty() && !has_table() ? rules_->start_state() : asked;
  if (rules_->classes_from(root) > most_classes_on_the_spot) throw too_large_to_walk(*rules_);
  // The first may be the whole game's.
  if (walks_.size() == most_walks) is_small_ ? walks_.pop_front() : walks_.pop_back();
  const RequestClock::Running timed;
  MemoryClaim claim;
  const auto check = [&](Node classes, std::uint64_t bytes) {
    if (classes > 1.5 * most_classes_on_the_spot) throw too_large_to_walk(*rules_);
    claim.require(bytes, "solving this position");
  };
  Progress silent;
  SolvedClasses classes({*rules_, root, true, check}, silent);
  claim.resize(0);
  walks_.emplace_front().claim.resize(classes.bytes());
  walks_.front().classes.emplace(std::move(classes));
  return walked(asked, state);
}

std::optional<std::vector<Move>> GraphRulesOracle::stored_route(const State& state) {
  constexpr std::uint64_t bytes_per_position = 200;
  if (!is_small_) return std::nullopt;
  if (!routes_) {
    routes_ = {PositionGraph::within_memory(*rules_, INT32_MAX, bytes_per_position, routes_claim_,
                                            "finding the moves to a position")};
    routes_->parents = routes_->graph.first_parents();
    for (Node node = 0; node < routes_->graph.size(); ++node)
      routes_->nodes[routes_->graph.state(node)] = node;
  }
  const auto found = routes_->nodes.find(state);
  return found == routes_->nodes.end()
             ? std::nullopt
             : std::optional(routes_->graph.way_to(found->second, routes_->parents));
}

void GraphRulesOracle::for_each_class(const std::function<void(const State&)>& visit) {
  store_()->scan(
      [&](const ClassRecord& record) { visit(rules_->possible_state_of(record.position)); });
}

}  // namespace plybase
