#include "builder/graph/solved_graph.h"

#include "base/text.h"
#include "search/graph/markov_chain.h"

namespace plybase {

SolvedGraph::SolvedGraph(ListedGraph listed, bool with_random_values, Progress& progress)
    : listed_(std::move(listed)), info_{0, listed_.name, listed_.description, with_random_values} {
  progress.update({info_.name + ": walking from the start"});
  walk_from_start();
  if (const std::uint64_t unreached = listed_.graph.size() - order_.size(); unreached != 0) {
    progress.note(fmt::format("{}: left out {} that no moves from the start lead to", info_.name,
                              counted(unreached, "position")));
  }
  number_names();
  follow_random_play(progress);
  minimax_ = solve_minimax(listed_.graph, progress);
}

void SolvedGraph::walk_from_start() {
  const MoveGraph& graph = listed_.graph;
  reached_.resize(graph.size());
  order_.reserve(graph.size());
  order_.push_back(0);
  reached_[0].stage = 0;
  for (std::size_t next = 0; next < order_.size(); ++next) {
    graph.prefetch_ahead(order_, next, [&](Node child) { __builtin_prefetch(&reached_[child]); });
    const Node node = order_[next];
    for (const Node child : graph.children_of(node)) {
      if (reached_[child].stage >= 0) continue;
      reached_[child] = {reached_[node].stage + 1, node};
      order_.push_back(child);
    }
    info_.moves += graph.children_of(node).size();
    if (graph.is_over(node))
      info_.max_score = std::max(info_.max_score, std::abs(graph.results[node]));
  }
  info_.classes = info_.positions = order_.size();
  info_.last_stage = reached_[order_.back()].stage;
  info_.start_board = listed_.board(0);
}

// As they come from the start, so that the order of a file's lines changes nothing.
void SolvedGraph::number_names() {
  std::vector<std::uint32_t> ids(listed_.move_names.size(), UINT32_MAX);
  info_.highest_number = 0;
  for (const Node node : order_) {
    if (names_.size() == ids.size()) break;
    for (std::uint32_t move = listed_.graph.first_move[node];
         move < listed_.graph.first_move[node + 1]; ++move) {
      const std::uint32_t name = listed_.names[move];
      if (ids[name] != UINT32_MAX) continue;
      ids[name] = static_cast<std::uint32_t>(names_.size());
      names_.push_back(name);
      const int number = parse_integer(listed_.move_names[name]).value_or(-1);
      if (number < 0 || number == INT32_MAX || std::to_string(number) != listed_.move_names[name])
        info_.highest_number.reset();
      if (info_.highest_number) info_.highest_number = std::max(*info_.highest_number, number);
    }
  }
  for (std::uint32_t& name : listed_.names) name = ids[name];
  info_.move_names = names_.size();
}

void SolvedGraph::follow_random_play(Progress& progress) {
  progress.update({info_.name + ": finding its cycles"});
  const Components components = ComponentFinder(listed_.graph).among(order_);
  components.for_each([&](std::span<const Node> component) {
    info_.has_cycles = info_.has_cycles || has_cycle(listed_.graph, component);
  });
  if (!info_.has_random_values) return;
  MarkovChain chain(listed_.graph, {}, progress);
  chain.settle(components);
  random_ = chain.take_values();
}

GraphInfo SolvedGraph::write(const Connection& database, std::int64_t game_id, Progress& progress) {
  progress.update({info_.name + ": sorting its boards"});
  ids_.resize(listed_.graph.size());
  // The texts are sorted by their own numbers, and `ids_` has the way back for that long.
  for (Node& node : order_) {
    ids_[listed_.board_numbers[node]] = node;
    node = listed_.board_numbers[node];
  }
  listed_.boards.sort(order_);
  for (Node& node : order_) node = ids_[node];
  for (Node id = 0; id < order_.size(); ++id) ids_[order_[id]] = id;
  info_.id = game_id;
  info_.start = ids_[0];
  write_graph(database, info_,
              {[this](Node id, GraphPosition& position) { fill(id, position); },
               [this](std::uint64_t id) { return std::string(listed_.move_names[names_[id]]); }},
              progress);
  return info_;
}

void SolvedGraph::fill(Node id, GraphPosition& position) const {
  prefetch(id);
  const MoveGraph& graph = listed_.graph;
  const Node node = order_[id];
  position.board = listed_.board(node);
  position.to_move = graph.to_move[node];
  position.stage = reached_[node].stage;
  position.parent = ids_[reached_[node].parent];
  const bool is_endless = !minimax_[node].is_settled();
  position.values = {minimax_[node].score,
                     is_endless ? 0 : minimax_[node].distance(),
                     std::nullopt,
                     !is_endless,
                     true,
                     is_endless};
  if (info_.has_random_values) {
    position.values.random =
        (position.to_move == Side::first ? random_[node] : random_[node].for_opponent()).tidied();
  }
  position.moves.clear();
  for (std::uint32_t move = graph.first_move[node]; move < graph.first_move[node + 1]; ++move)
    position.moves.push_back({listed_.names[move], ids_[graph.children[move]]});
  position.text =
      listed_.text(node).empty() ? std::nullopt : std::optional<std::string>(listed_.text(node));
}

// The order of the boards is none of the listing's, so all that a row needs lies far apart.
void SolvedGraph::prefetch(Node id) const {
  if (id + 12 >= order_.size()) return;
  listed_.graph.prefetch_ahead(order_, id, [&](Node child) { __builtin_prefetch(&ids_[child]); });
  const Node far = order_[id + 12];
  for (const void* field :
       std::initializer_list<const void*>{&listed_.board_numbers[far], &listed_.graph.to_move[far],
                                          &reached_[far], &minimax_[far]})
    __builtin_prefetch(field);
  if (info_.has_random_values) __builtin_prefetch(&random_[far]);
  const Node nearer = order_[id + 8];
  listed_.boards.prefetch_place(listed_.board_numbers[nearer]);
  __builtin_prefetch(&ids_[reached_[nearer].parent]);
  __builtin_prefetch(listed_.names.data() + listed_.graph.first_move[nearer]);
  listed_.boards.prefetch_text(listed_.board_numbers[order_[id + 4]]);
}

}  // namespace plybase
