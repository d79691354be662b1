#include "search/random/enumerator.h"

#include <algorithm>
#include <cmath>
#include <random>

#include "search/random/residual_graph.h"
#include "search/random/values_table.h"

namespace plybase {
namespace {

// The size of a population, from how often a sample has met the same members: Chao's estimator. It
// falls short where some members are likelier than others, so it is a lower bound.
double least_population(std::vector<Bits>& sample) {
  std::ranges::sort(sample);
  std::array<double, 4> met{};
  for (auto first = sample.begin(), last = first; first != sample.end(); first = last) {
    while (last != sample.end() && *last == *first) ++last;
    met[std::min<std::ptrdiff_t>(last - first, 3)] += 1;
  }
  return met[1] + met[2] + met[3] + met[1] * (met[1] - 1) / (2 * (met[2] + 1));
}

// Depth first, with a table of the nodes that have been solved.
template <class Graph>
class GraphEnumerator final : public Enumerator {
 public:
  explicit GraphEnumerator(const Rules& rules) : rules_(rules), graph_(rules) {}

  Values solve(Position position) override {
    if (rules_.status(position) == Status::over)
      return Values::finished(rules_.final_score(position));
    const MemoryClaim::InUse in_use(known_.claim());
    known_.begin_work();
    const Node root = graph_.node_of(position);
    return values_of(root, hash_of(root), rules_.geometry().empties(position));
  }

  double least_seconds(Position position) const override {
    const Geometry& board = rules_.geometry();
    const double seen = nodes_seen(graph_.node_of(position), board.empties(position));
    // Unless every empty cell is a move, the walks keep to the likely nodes, and see ever less of a
    // larger graph. The factors are below what each family was measured to need.
    const bool is_even = rules_.placements(position) == board.empty_cells(position);
    const double nodes = seen * (is_even ? 4 : 12 * std::sqrt(seen / 1e6));
    constexpr double seconds_per_node = 0.5e-6;
    // What the table forgets is solved again.
    return nodes * seconds_per_node * std::sqrt(std::max(nodes / known_.most_entries() / 8, 1.0));
  }

 private:
  using Node = typename Graph::Node;
  using Edges = std::array<GraphEdge<Node>, max_cells>;

  Values values_of(const Node& node, Bits hash, int empties) {
    const bool is_kept = empties >= least_empties_kept;
    if (const std::optional<Values> found = is_kept ? known_.find(node, hash) : std::nullopt)
      return *found;
    Edges edges;
    std::array<Bits, max_cells> hashes;
    const int size = graph_.list_edges(node, empties, edges.data());
    pacer_.add(size * work_per_move_);
    for (int i = 0; i < size; ++i) {
      hashes[i] = hash_of(edges[i].child);
      if (empties > least_empties_kept && !edges[i].ends_game) known_.prefetch(hashes[i]);
    }
    Backup backup;
    for (int i = 0; i < size; ++i) {
      const auto& [child, is_pass, ends_game, score] = edges[i];
      backup.add((ends_game ? Values::finished(score)
                            : values_of(child, hashes[i], empties - (is_pass ? 0 : 1)))
                     .before(is_pass ? pass_move : 0));
    }
    const Values values = backup.result();
    if (!is_kept) return values;
    known_.add(node, hash, empties, values);
    return values;
  }

  // From random walks that go on as long as they can, level by level.
  double nodes_seen(const Node& root, int root_empties) const {
    constexpr std::size_t walks = 8000;
    std::mt19937_64 random(hash_of(root));
    std::vector<Node> level(walks, root);
    std::vector<Bits> hashes;
    double nodes = 0;
    Pacer pacer;
    for (int empties = root_empties; empties > least_empties_kept; --empties) {
      hashes.clear();
      std::vector<Node> next;
      for (Node& node : level) {
        pacer.add(empties * work_per_move_);
        if (!step_down(node, empties, random)) continue;
        next.push_back(node);
        hashes.push_back(hash_of(node));
      }
      level = std::move(next);
      nodes += least_population(hashes);
    }
    return nodes;
  }

  bool step_down(Node& node, int empties, std::mt19937_64& random) const {
    Edges edges;
    const auto last = std::remove_if(edges.begin(),
                                     edges.begin() + graph_.list_edges(node, empties, edges.data()),
                                     [](const auto& edge) { return edge.ends_game; });
    if (last == edges.begin()) return false;
    const auto& edge = edges[random() % (last - edges.begin())];
    node = edge.child;
    return !edge.is_pass || step_down(node, empties, random);
  }

  const Rules& rules_;
  Graph graph_;
  ValuesTable<Node> known_;
  const std::uint64_t work_per_move_ = rules_.work_per_move();
  Pacer pacer_;
};

}  // namespace

std::unique_ptr<Enumerator> make_enumerator(const Rules& rules, bool by_class) {
  if (rules.family() == Family::line_game && !by_class)
    return std::make_unique<GraphEnumerator<ResidualGraph>>(rules);
  return std::make_unique<GraphEnumerator<ClassGraph>>(rules);
}

}  // namespace plybase
