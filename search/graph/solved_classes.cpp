#include "search/graph/solved_classes.h"

#include <algorithm>

#include "base/text.h"
#include "search/graph/markov_chain.h"

namespace plybase {
namespace {

// Measured, at the peak. Random play needs the moves in both directions.
double bytes_for(double classes, double moves, bool with_random_values) {
  return with_random_values ? 125 * classes + 8.3 * moves : 52 * classes + 4.4 * moves;
}

std::size_t room_for(const ClassWalk& walk) {
  return static_cast<std::size_t>(std::min(walk.rules.classes_from(walk.root) * 1.1, 1e8));
}

void append(const MoveBatch& batch, std::span<const Standing> standings, MoveGraph& graph) {
  for (std::uint32_t position = 0, move = 0; position < batch.ends.size(); ++position) {
    for (; move < batch.ends[position]; ++move) {
      graph.children.push_back(batch.edges[move].node());
      graph.swaps.push_back(batch.edges[move].passes_turn());
    }
    graph.add_position(Side::first, standings[position].score);
  }
}

}  // namespace

double ClassWalk::bytes_needed() const {
  const double classes = rules.classes_from(root);
  return bytes_for(classes, classes * rules.traits().moves_per_class, with_random_values);
}

struct SolvedClasses::Task {
  MoveBatch batch;
  std::vector<Standing> standings;
  std::vector<GraphRules::Child> children;
  std::vector<Node> nodes;
  // The moves whose children had no number yet.
  std::vector<std::pair<std::uint32_t, Position>> unnumbered;
};

SolvedClasses::SolvedClasses(const ClassWalk& walk, Progress& progress) : classes_(room_for(walk)) {
  standings_.reserve(room_for(walk));
  if (!walk.with_random_values) {
    ParentLists parents(walk.rules.traits().moves_per_class);
    walk_all(walk, &parents, nullptr, progress);
    parents.finish(walk.workers);
    settle_all(parents, standings_, progress, walk.workers);
    return;
  }
  MoveGraph graph;
  walk_all(walk, nullptr, &graph, progress);
  settle_all(ParentLists(graph, walk.workers), standings_, progress, walk.workers);
  progress.update({walk.rules.name() + ": finding its cycles"});
  MarkovChain chain(graph, {}, progress);
  chain.settle(ComponentFinder(graph).all());
  random_ = chain.take_values();
}

Values SolvedClasses::values(Node node) const {
  const Standing standing = standings_[node];
  const bool ends = standing.is_settled();
  return {standing.score,
          ends ? standing.distance() : 0,
          random_.empty() ? std::nullopt : std::optional(random_[node].tidied()),
          ends,
          true,
          !ends};
}

// Breadth first, in waves. The workers find the children that have a number, and the few others get
// theirs in the order of the moves.
void SolvedClasses::walk_all(const ClassWalk& walk, ParentLists* parents, MoveGraph* graph,
                             Progress& progress) {
  const GraphRules& rules = walk.rules;
  const auto expected = static_cast<std::uint64_t>(std::min(rules.classes_from(walk.root), 1e18));
  // A task's moves should stay in the cache.
  const auto step = static_cast<Node>(std::clamp<double>(
      16384 / (rules.traits().moves_per_class + 1), 1, MoveBatch::most_positions));
  std::vector<Task> tasks(std::size_t{4} * walk.workers.count);
  classes_.add(rules.class_of(walk.root));
  for (bool has_work = true; has_work; check_clock()) {
    const auto first = static_cast<Node>(standings_.size());
    const Node end = size();
    has_work = first != end;
    if (parents != nullptr) parents->make_room(end);
    walk.workers.run(tasks.size(), [&](std::size_t number) {
      Task& task = tasks[number];
      if (parents != nullptr && !task.batch.edges.empty()) parents->add(task.batch);
      task.batch.first = first + static_cast<Node>(number) * step;
      expand(rules, task, std::min(task.batch.first + step, end));
    });
    for (Task& task : tasks) {
      number_new_classes(task);
      standings_.insert(standings_.end(), task.standings.begin(), task.standings.end());
      moves_ += task.children.size();
      if (graph != nullptr) append(task.batch, task.standings, *graph);
    }
    if (size() > INT32_MAX / 2 || (graph != nullptr && moves_ > UINT32_MAX - (1 << 28)))
      throw LimitError(
          "{} is past the limit of a thousand million classes or four thousand million moves",
          rules.name());
    walk.check_size(size(), static_cast<std::uint64_t>(
                                bytes_for(size(), static_cast<double>(moves_), graph != nullptr)));
    progress.update({rules.name() + ": walking", standings_.size(),
                     std::max<std::uint64_t>(expected, size()), "classes", true});
  }
  if (!walk.keeps_index) classes_.drop_table();
}

void SolvedClasses::expand(const GraphRules& rules, Task& task, Node end) const {
  task.batch.ends.clear();
  task.standings.clear();
  task.children.clear();
  for (Node node = task.batch.first; node < end; ++node) {
    const std::size_t before = task.children.size();
    rules.list_children(classes_[node], task.children);
    task.standings.push_back(
        task.children.size() == before
            ? Standing::finished(rules.final_score(rules.state_of_class(classes_[node])))
            : Standing::open(task.children.size() - before));
    task.batch.ends.push_back(static_cast<std::uint32_t>(task.children.size()));
  }
  task.nodes.resize(task.children.size());
  classes_.find_all(task.children, task.nodes);
  task.batch.edges.resize(task.children.size());
  task.unnumbered.clear();
  for (std::uint32_t move = 0; move < task.children.size(); ++move) {
    task.batch.edges[move] = {task.nodes[move], task.children[move].passes_turn};
    if (task.nodes[move] == no_node)
      task.unnumbered.emplace_back(move, task.children[move].position);
  }
}

void SolvedClasses::number_new_classes(Task& task) {
  for (std::size_t at = 0; at < task.unnumbered.size(); ++at) {
    if (at + 16 < task.unnumbered.size()) {
      classes_.prefetch(task.unnumbered[at + 16].second);
      __builtin_prefetch(&task.batch.edges[task.unnumbered[at + 16].first]);
    }
    Edge& edge = task.batch.edges[task.unnumbered[at].first];
    edge = {classes_.add(task.unnumbered[at].second), edge.passes_turn()};
  }
}

}  // namespace plybase
