#include <algorithm>

#include "analysis/verify/chain_proof.h"
#include "analysis/verify/verify.h"

namespace plybase {
namespace {

class GraphProof {
 public:
  GraphProof(GraphStore& store, Findings& findings, Progress& progress)
      : store_(store), info_(store.graph()), findings_(findings), progress_(progress) {}

  // Returns whether all rows are there, as they were written.
  bool read(bool keeps_rows) {
    constexpr std::uint64_t bytes_per_position = 110;
    if (keeps_rows)
      claim_.require(info_.positions * bytes_per_position + info_.moves * 3 * sizeof(Node),
                     "proving " + info_.name, {"`quick` checks the digests alone"});
    const std::uint64_t found_before = findings_.total();
    std::uint64_t rows = 0;
    std::string last_board;
    const auto take = [&](const GraphPosition& position) {
      if (rows != 0 && !info_.rules && position.board <= last_board)
        findings_.add(
            {info_.name, position.board, number(position.to_move), "its row is out of order"});
      last_board = position.board;
      if (keeps_rows) keep(position);
      if (++rows % 4096 == 0)
        progress_.update({info_.name + ": reading", rows, info_.positions, "positions"});
    };
    const bool matches = store_.scan(take, [&](const DamagedPosition& error) {
      findings_.add({info_.name, error.board(), 0, error.cause()});
    });
    if (findings_.total() != found_before) return false;
    if (matches && rows == info_.positions) return true;
    findings_.add({info_.name, "", 0, "its content does not match its digest"});
    return false;
  }

  void prove() {
    const std::uint64_t found_before = findings_.total();
    for (Node node = 0; node < graph_.size(); ++node) {
      check_stage(node);
      check_minimax(node);
    }
    if (store_.position(info_.start).board != info_.start_board ||
        graph_.children.size() != info_.moves || has_cycles() != info_.has_cycles)
      findings_.add({info_.name, "", 0, "its entry does not describe its rows"});
    if (!info_.has_random_values || findings_.total() != found_before) return;
    prove_random_play(
        graph_, random_, info_.max_score, graph_tolerance,
        [&](Node node, const char* problem) { complain(node, problem); }, progress_);
  }

 private:
  static constexpr int endless = INT32_MAX;

  struct Stored {
    int stage;
    Node parent;
    // The first player's.
    int score;
    int distance;
  };

  void keep(const GraphPosition& position) {
    const Values& values = position.values;
    const bool is_first = position.to_move == Side::first;
    const int score = is_first ? values.score : -values.score;
    for (const auto& [name, child] : position.moves) graph_.children.push_back(child);
    graph_.add_position(position.to_move, position.moves.empty() ? score : 0);
    stored_.push_back(
        {position.stage, position.parent, score, values.is_endless ? endless : values.distance});
    if (values.random) random_.push_back(is_first ? *values.random : values.random->for_opponent());
  }

  void complain(Node node, const std::string& problem) {
    findings_.add({info_.name, store_.position(node).board, number(graph_.to_move[node]), problem});
  }

  // Its parent shows a way of that length from the start, and no move skips a stage.
  void check_stage(Node node) {
    const auto [stage, parent, score, distance] = stored_[node];
    const bool is_reached = node == info_.start
                                ? stage == 0
                                : stored_[parent].stage == stage - 1 &&
                                      std::ranges::count(graph_.children_of(parent), node) != 0;
    const auto skips = [&, next = stage + 1](Node child) { return stored_[child].stage > next; };
    if (!is_reached || std::ranges::any_of(graph_.children_of(node), skips))
      complain(node, "its stage is not the fewest moves that reach it");
  }

  // Scores that only agree with each other could go round a cycle. But a win has a distance, which
  // falls with each move, so it ends with that very score; and the other side can keep to the
  // scores.
  void check_minimax(Node node) {
    const int view = graph_.to_move[node] == Side::first ? 1 : -1;
    // The mover takes the highest.
    std::pair best(view * stored_[node].score, 0);
    for (bool is_first = true; const Node child : graph_.children_of(node)) {
      const int score = view * stored_[child].score;
      const int distance =
          stored_[child].distance == endless ? endless : stored_[child].distance + 1;
      const std::pair move(score, score > 0 ? -distance : distance);
      if (std::exchange(is_first, false) || move > best) best = move;
    }
    const int distance = stored_[node].distance;
    if (view * stored_[node].score != best.first) {
      complain(node, fmt::format("its score is {}, but its moves give {}",
                                 view * stored_[node].score, best.first));
    } else if (distance != std::abs(best.second) || (distance == endless && best.first != 0)) {
      complain(node, "its distance does not follow from its moves'");
    }
  }

  // Whether anything is left once all positions that nothing leads to have been peeled off.
  bool has_cycles() const {
    std::vector<std::uint32_t> ways_in(graph_.size());
    for (const Node child : graph_.children) ++ways_in[child];
    std::vector<Node> peeled;
    if (ways_in[info_.start] == 0) peeled.push_back(info_.start);
    for (std::size_t next = 0; next < peeled.size(); ++next) {
      for (const Node child : graph_.children_of(peeled[next])) {
        if (--ways_in[child] == 0) peeled.push_back(child);
      }
    }
    return peeled.size() < graph_.size();
  }

  GraphStore& store_;
  const GraphInfo& info_;
  Findings& findings_;
  Progress& progress_;
  MoveGraph graph_;
  std::vector<Stored> stored_;
  std::vector<RandomPlay> random_;
  MemoryClaim claim_;
};

}  // namespace

void prove_graph(GraphStore& store, bool quick, Findings& findings, Progress& progress) try {
  GraphProof proof(store, findings, progress);
  if (proof.read(!quick) && !quick) proof.prove();
} catch (const DamagedFile& error) {
  findings.add({store.graph().name, "", 0, error.what()});
}

}  // namespace plybase
