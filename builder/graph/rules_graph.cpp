#include "builder/graph/rules_graph.h"

#include <tbb/parallel_sort.h>

#include <algorithm>

#include <set>

#include "base/text.h"
#include "base/units.h"
#include "search/scores/score_solver.h"

namespace plybase {
namespace {

// Beyond these, the rows layout is slow to write and large.
constexpr std::uint64_t most_classes_in_rows = 400'000;
constexpr std::size_t most_positions_in_rows = 400'000;

Remedy smaller_build(const GraphRequest& request) {
  return {request.with_random_values ? "`values minimax` needs less" : ""};
}

}  // namespace

void RulesGraph::check_size(const GraphRules& rules, const GraphRequest& request) {
  if (request.book && !has_score_solver(rules))
    throw InputError(
        "a book needs a solver, which only Hex and Kalah have among such games, and not {}",
        rules.name());
  // The estimate may be some way off, and the walk itself finds out the rest.
  constexpr double doubt = 1.5;
  const double bytes =
      ClassWalk{rules, rules.start_state(), request.with_random_values}.bytes_needed();
  if (request.book || bytes < doubt * static_cast<double>(memory_bound())) return;
  LimitError error(
      has_score_solver(rules) ? Remedy{"a lookup solves its positions without a file"}
                              : smaller_build(request),
      "{} has roughly {:.2g} classes, which would need about {} of memory, and the bound is {}",
      rules.name(), rules.classes_from(rules.start_state()),
      bytes < 1e18 ? byte_size(static_cast<std::uint64_t>(bytes))
                   : fmt::format("{:.0g} bytes", bytes),
      byte_size(memory_bound()));
  error.advise({"`memory` allows more"});
  throw LimitError(error);
}

RulesGraph::RulesGraph(const SharedGraphRules& rules, const GraphRequest& request,
                       const Workers& workers, Progress& progress)
    : rules_(*rules),
      request_(request),
      workers_(workers),
      info_{.name = rules->name(),
            .has_random_values = request.with_random_values && !request.book,
            .max_score = rules->max_score(),
            .last_stage = rules->last_stage(),
            .has_cycles = rules->has_cycles(),
            .start_board = rules->board_of(rules->start_state()),
            .rules_text = rules->identity(),
            .rules = rules,
            .book = request.book} {
  request.book ? solve_book(*request.book, progress) : solve_whole(progress);
  info_.classes = entries_.size();
  progress.update({info_.name + ": sorting its classes"});
  tbb::parallel_sort(entries_,
                     [](const Entry& a, const Entry& b) { return a.position < b.position; });
  if (!request.book && request.layout != Layout::packed) list_positions();
}

void RulesGraph::solve_whole(Progress& progress) {
  const auto check = [&](Node classes, std::uint64_t bytes) {
    if (!claim_.try_resize(bytes))
      claim_.require(bytes,
                     fmt::format("{}, with {} so far,", info_.name, counted(classes, "class")),
                     smaller_build(request_));
  };
  const SolvedClasses& solved = solved_.emplace(
      ClassWalk{rules_, rules_.start_state(), info_.has_random_values, check, false, workers_},
      progress);
  claim_.resize(solved.bytes() + solved.size() * sizeof(Entry));
  entries_.reserve(solved.size());
  for (Node node = 0; node < solved.size(); ++node)
    entries_.push_back({solved[node], static_cast<int>(node)});
}

// From the last layer up, so that the solver's table holds what the next position needs.
void RulesGraph::solve_book(int moves, Progress& progress) {
  std::vector<Position> order = {rules_.class_of(rules_.start_state())};
  std::set<Position> seen = {order[0]};
  std::size_t inner = 0;
  for (int made = 0; made < moves && inner < order.size(); ++made) {
    for (const std::size_t end = order.size(); inner < end; ++inner) {
      std::vector<GraphRules::Child> children;
      rules_.list_children(order[inner], children);
      for (const GraphRules::Child& child : children) {
        if (seen.insert(child.position).second) order.push_back(child.position);
      }
      claim_.require(order.size() * 100, "a book of " + info_.name, {"give a smaller `book`"});
    }
  }
  const std::unique_ptr<ScoreSolver> solver = make_score_solver(rules_);
  solver->set_threads(workers_.count);
  for (std::size_t left = order.size(); left-- > 0;) {
    entries_.push_back({order[left], solver->score(rules_.state_of_class(order[left]))});
    progress.update({info_.name + ": solving its book", entries_.size(), order.size(), "classes"});
  }
}

void RulesGraph::list_positions() try {
  constexpr std::uint64_t bytes_per_position = 100;
  const auto bytes =
      bytes_per_position + static_cast<std::uint64_t>(8 * rules_.traits().moves_per_class);
  if (request_.layout) {
    positions_ = PositionGraph::within_memory(rules_, INT32_MAX, bytes, positions_claim_,
                                              "the rows layout of " + info_.name,
                                              {"`layout packed` needs less"});
  } else if (info_.classes <= most_classes_in_rows) {
    positions_.emplace(rules_, most_positions_in_rows);
  } else {
    return;
  }
  parents_ = positions_->first_parents();
  std::set<Move> moves;
  for (Node node = 0; node < positions_->size(); ++node)
    moves.insert(positions_->moves(node).begin(), positions_->moves(node).end());
  named_moves_.assign(moves.begin(), moves.end());
  info_.positions = positions_->size();
  info_.moves = positions_->children.size();
  info_.move_names = moves.size();
} catch (const PositionGraph::TooLarge&) {
  positions_.reset();
}

GraphInfo RulesGraph::write(const Connection& database, std::int64_t game_id, Progress& progress) {
  info_.id = game_id;
  write_graph(database, info_,
              {[this](Node id, GraphPosition& position) { fill(id, position); },
               [this](std::uint64_t id) { return rules_.move_name(named_moves_[id]); },
               [this](std::uint64_t number) { return class_at(number); }, workers_},
              progress);
  return info_;
}

ClassRecord RulesGraph::class_at(std::uint64_t number) const {
  const auto [position, node] = entries_[number];
  if (!solved_) return {position, Values{node}.cut_to(Detail::score)};
  if (number + 16 < entries_.size()) solved_->prefetch(entries_[number + 16].number);
  return {position, solved_->values(node)};
}

void RulesGraph::fill(Node id, GraphPosition& position) const {
  const PositionGraph& graph = positions_.value();
  const State& state = graph.state(id);
  position.board = rules_.board_of(state);
  position.to_move = state.to_move;
  position.stage = rules_.stage(state);
  position.parent = parents_[id];
  position.values = solved_.value().values(
      std::ranges::lower_bound(entries_, rules_.class_of(state), {}, &Entry::position)->number);
  position.moves.clear();
  for (auto child = graph.children_of(id).begin(); const Move move : graph.moves(id))
    position.moves.push_back(
        {static_cast<std::uint32_t>(std::ranges::lower_bound(named_moves_, move) -
                                    named_moves_.begin()),
         *child++});
}

}  // namespace plybase
