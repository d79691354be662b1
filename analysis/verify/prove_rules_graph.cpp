#include <algorithm>
#include <random>

#include "analysis/verify/chain_proof.h"
#include "analysis/verify/verify.h"

namespace plybase {
namespace {

// Ranks moves for their mover. A winner takes the shortest game, and anyone else the longest.
std::pair<int, int> merit_of(int score, int distance) {
  return {score, score > 0 ? -distance : distance};
}

class RulesGraphProof {
 public:
  RulesGraphProof(const GraphInfo& info, Findings& findings, Progress& progress)
      : info_(info), rules_(*info.rules), findings_(findings), progress_(progress) {}

  void read(GraphBlocks& blocks) {
    const double moves = info_.has_random_values ? rules_.traits().moves_per_class : 0;
    const double bytes_per_class = (info_.has_random_values ? 220 : 32) + 24 * moves;
    claim_.require(static_cast<std::uint64_t>(bytes_per_class * static_cast<double>(info_.classes)),
                   "proving " + info_.name, {"`quick` checks the digests alone"});
    stored_.reserve(info_.classes);
    blocks.scan([&](const ClassRecord& record) {
      stored_.push_back({record.position, record.values.score,
                         record.values.is_endless ? endless : record.values.distance});
      if (record.values.random) random_.push_back(*record.values.random);
    });
    ranks_.assign(stored_.size(), no_node);
  }

  // Breadth first from the start. Returns how many classes have had their moves looked at.
  std::size_t prove_minimax() {
    if (reach(rules_.start_state()) == no_node) return 0;
    std::size_t next = 0;
    for (int depth = 0; depth != info_.book && next < order_.size(); ++depth) {
      for (const std::size_t end = order_.size(); next < end; ++next) {
        check_class(order_[next]);
        if (next % 4096 == 0)
          progress_.update({info_.name + ": proving", next, stored_.size(), "classes"});
      }
    }
    if (order_.size() != stored_.size())
      findings_.add({info_.name, "", 0, "it has classes that the start does not lead to"});
    return next;
  }

  void prove_random_values() {
    std::vector<RandomPlay> values;
    values.reserve(2 * order_.size());
    for (const Node node : order_)
      values.insert(values.end(), {random_[node], random_[node].for_opponent()});
    // A packed file has single precision.
    const double tolerance =
        info_.layout() == Layout::rows ? graph_tolerance : 1e-5 * std::max(info_.max_score, 10);
    prove_random_play(
        both_colours_, values, info_.max_score, tolerance,
        [&](Node node, const char* problem) {
          if (node % 2 == 0) complain(order_[node / 2], problem);
        },
        progress_);
  }

  BookCheck solve_last_layer(std::size_t first, const VerifyScope& scope) {
    constexpr std::uint64_t usual_classes = 3;
    std::vector<Node> picked;
    std::sample(order_.begin() + static_cast<std::ptrdiff_t>(first), order_.end(),
                std::back_inserter(picked),
                std::min<std::uint64_t>(scope.book_sample.value_or(usual_classes), order_.size()),
                std::mt19937_64(scope.seed));
    const std::unique_ptr<ScoreSolver> solver = make_score_solver(rules_);
    if (solver) solver->set_threads(scope.resources.threads.value_or(available_cores()));
    for (std::uint64_t done = 0; const Node node : solver ? picked : std::vector<Node>()) {
      if (solver->score(rules_.state_of_class(stored_[node].position)) != stored_[node].score)
        complain(node, "its score is not what a search finds");
      progress_.update({info_.name + ": solving again", ++done, picked.size(), "classes"});
    }
    return {info_.name, order_.size() - first, solver ? picked.size() : 0};
  }

 private:
  static constexpr int endless = INT32_MAX;

  struct Stored {
    Position position;
    int score;
    int distance;
  };

  void complain(const State& state, const std::string& problem) {
    findings_.add({info_.name, rules_.board_of(state), number(state.to_move), problem});
  }
  void complain(Node node, const std::string& problem) {
    complain(rules_.possible_state_of(stored_[node].position), problem);
  }

  Node reach(const State& state) {
    const Position position = rules_.class_of(state);
    const auto found = std::ranges::lower_bound(stored_, position, {}, &Stored::position);
    if (found == stored_.end() || found->position != position) {
      complain(state, "it is missing");
      return no_node;
    }
    const auto node = static_cast<Node>(found - stored_.begin());
    if (ranks_[node] != no_node) return node;
    ranks_[node] = static_cast<Node>(order_.size());
    order_.push_back(node);
    return node;
  }

  // A win's distance falls with each move, so it cannot go round a cycle.
  void check_class(Node node) {
    const State state = rules_.state_of_class(stored_[node].position);
    const MoveList moves = rules_.moves(state);
    std::pair best(moves.empty() ? rules_.final_score(state) : INT32_MIN, 0);
    children_.clear();
    for (const Move move : moves) {
      const State next = rules_.play(state, move);
      const Node child = reach(next);
      if (child == no_node) return;
      const int distance =
          stored_[child].distance == endless ? endless : stored_[child].distance + 1;
      best = std::max(
          best, merit_of(stored_[child].score * view_sign(state.to_move, next.to_move), distance));
      children_.push_back(2 * ranks_[child] + (next.to_move == state.to_move ? 0 : 1));
    }
    const auto [position, score, distance] = stored_[node];
    if (score != best.first) {
      complain(node, fmt::format("its score is {}, but the rules give {}", score, best.first));
    } else if (!info_.book &&
               (distance != std::abs(best.second) || (distance == endless && score != 0))) {
      complain(node, "its distance does not follow from its moves'");
    }
    for (Node colour = 0; colour < 2 && info_.has_random_values; ++colour) {
      for (const Node child : children_) both_colours_.children.push_back(child ^ colour);
      both_colours_.add_position(colour == 0 ? Side::first : Side::second, !moves.empty() ? 0
                                                                           : colour == 0  ? score
                                                                                          : -score);
    }
  }

  const GraphInfo& info_;
  const GraphRules& rules_;
  Findings& findings_;
  Progress& progress_;
  std::vector<Stored> stored_;
  std::vector<RandomPlay> random_;
  // The classes as they are reached, and each one's place in that order.
  std::vector<Node> order_;
  std::vector<Node> ranks_;
  std::vector<Node> children_;
  // Each class in that order, once with each side to move.
  MoveGraph both_colours_;
  MemoryClaim claim_;
};

// The rows come in the order of a walk from the start.
void prove_rows(GraphStore& store, GraphBlocks& blocks, Findings& findings) {
  const GraphInfo& info = store.graph();
  const GraphRules& rules = *info.rules;
  const PositionGraph graph(rules, info.positions);
  if (graph.size() != info.positions) throw PositionGraph::TooLarge();
  for (Node node = 0; node < graph.size(); ++node) {
    const GraphPosition row = store.position(node);
    const State& state = graph.state(node);
    const auto is_move = [&](const GraphPosition::Link& link, Move move) {
      return store.move_name(link.name) == rules.move_name(move);
    };
    if (row.board != rules.board_of(state) || row.to_move != state.to_move ||
        row.values != blocks.find(rules.class_of(state)) ||
        !std::ranges::equal(row.moves, graph.children_of(node), {}, &GraphPosition::Link::child) ||
        !std::ranges::equal(row.moves, graph.moves(node), is_move))
      findings.add({info.name, row.board, number(row.to_move),
                    "its row is not what the rules and its class give"});
  }
}

}  // namespace

std::optional<BookCheck> prove_rules_graph(const Connection& connection, const GraphInfo& graph,
                                           const VerifyScope& scope, Findings& findings,
                                           Progress& progress) try {
  const std::uint64_t found_before = findings.total();
  GraphStore rows(connection, graph);
  prove_graph(rows, true, findings, progress);
  GraphBlocks blocks(connection, graph);
  if (scope.quick) blocks.scan({});
  if (scope.quick || findings.total() != found_before) return std::nullopt;
  // A proof that does not fit is refused before the system steps in.
  const MemoryBound bound(scope.resources.memory.value_or(available_memory() / 4 * 3));
  RulesGraphProof proof(graph, findings, progress);
  proof.read(blocks);
  const std::size_t inner_classes = proof.prove_minimax();
  if (findings.total() != found_before) return std::nullopt;
  if (graph.book) return proof.solve_last_layer(inner_classes, scope);
  if (graph.has_random_values) proof.prove_random_values();
  if (graph.layout() == Layout::rows) prove_rows(rows, blocks, findings);
  return std::nullopt;
} catch (const DamagedFile& error) {
  findings.add({graph.name, "", 0, error.what()});
  return std::nullopt;
} catch (const PositionGraph::TooLarge&) {
  findings.add({graph.name, "", 0, "its rows are not the positions that the start leads to"});
  return std::nullopt;
}

}  // namespace plybase
