#include "analysis/verify/chain_proof.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "base/memory_budget.h"
#include "base/request_clock.h"

namespace plybase {
namespace {

// Its range lets chances of 2^-16000 keep their digits.
using Wide = long double;
using Outcome = std::array<Wide, 4>;

class ChainProof {
 public:
  ChainProof(const MoveGraph& graph, const std::vector<RandomPlay>& values, int max_score,
             double tolerance, Progress& progress)
      : graph_(graph),
        values_(values),
        score_unit_(std::max(max_score / 1000.0, 1.0)),
        tolerance_(tolerance),
        progress_(progress) {
    list_children_first();
    find_where_play_can_end();
  }

  // From the mean of its children, or from what the rules say where play is over or cannot end.
  double residual(Node node) const {
    if (!is_open(node)) {
      const int result = graph_.results[node];
      return gap(node,
                 {result > 0 ? 1.L : 0, result == 0 ? 1.L : 0, result < 0 ? 1.L : 0, 1.L * result});
    }
    Outcome mean{};
    for (const Node child : graph_.children_of(node)) add(mean, stored(child), 1);
    for (Wide& part : mean) part /= graph_.children_of(node).size();
    return gap(node, mean);
  }

  // The error e of each value is its residual plus the mean of its children's errors. So after any
  // number of sweeps, e <= gathered + unended * (the largest e).
  bool bounds_errors() const {
    std::vector<double> residuals(graph_.size());
    std::vector<std::pair<double, double>> bounds(graph_.size());
    for (Node node = 0; node < graph_.size(); ++node) {
      residuals[node] = residual(node);
      bounds[node] = is_open(node) ? std::pair(0.0, 1.0) : std::pair(residuals[node], 0.0);
    }
    const double most_sweeps =
        std::clamp(2e9 / static_cast<double>(graph_.children.size() + 1), 300.0, 3000.0);
    for (int sweep = 0; sweep < most_sweeps; ++sweep, check_clock()) {
      double most_gathered = 0;
      double most_unended = 0;
      for (const Node node : order_) {
        if (!is_open(node)) continue;
        double gathered = 0;
        double unended = 0;
        for (const Node child : graph_.children_of(node)) {
          gathered += bounds[child].first;
          unended += bounds[child].second;
        }
        const auto moves = static_cast<double>(graph_.children_of(node).size());
        bounds[node] = {residuals[node] + gathered / moves, unended / moves};
        most_gathered = std::max(most_gathered, bounds[node].first);
        most_unended = std::max(most_unended, bounds[node].second);
      }
      if (most_unended < 0.9999 && most_gathered <= tolerance_ * (1 - most_unended)) return true;
      progress_.update({"bounding the error of random play"});
    }
    return false;
  }

  // By Gaussian elimination, for play that takes too long for those sweeps.
  void solve_again(const std::function<void(Node, const char*)>& complain) const {
    std::vector<Equation> equations = equations_of_graph();
    std::vector<Node> order = eliminate_all(equations);
    for (; !order.empty(); order.pop_back()) {
      Equation& equation = equations[order.back()];
      for (const auto& [unknown, factor] : equation.terms)
        add(equation.known, equations[unknown].known, factor);
      if (!(gap(order.back(), equation.known) <= tolerance_))
        complain(order.back(), "its random-play values are not those of its cycles");
    }
  }

 private:
  // A position's values are in proportion to `known` plus the terms.
  struct Equation {
    Outcome known{};
    std::map<Node, Wide> terms;
    std::set<Node> users;
  };

  bool is_open(Node node) const { return can_end_[node] && !graph_.is_over(node); }
  Outcome stored(Node node) const {
    return {values_[node].win, values_[node].draw, values_[node].loss, values_[node].score};
  }
  static void add(Outcome& sum, const Outcome& other, Wide factor) {
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += factor * other[i];
  }
  double gap(Node node, const Outcome& proven) const {
    const Outcome own = stored(node);
    Wide sum = 0;
    for (std::size_t i = 0; i < own.size(); ++i)
      sum += std::abs(own[i] - proven[i]) / (i == 3 ? score_unit_ : 1);
    return static_cast<double>(sum);
  }

  void find_where_play_can_end() {
    // Each with its child first.
    std::vector<std::pair<Node, Node>> moves;
    moves.reserve(graph_.children.size());
    std::vector<Node> open;
    for (Node node = 0; node < graph_.size(); ++node) {
      for (const Node child : graph_.children_of(node)) moves.emplace_back(child, node);
      can_end_[node] = graph_.is_over(node);
      if (can_end_[node]) open.push_back(node);
    }
    std::ranges::sort(moves);
    for (std::size_t next = 0; next < open.size(); ++next) {
      const Node child = open[next];
      for (auto move = std::ranges::lower_bound(moves, std::pair(child, Node{0}));
           move != moves.end() && move->first == child; ++move) {
        const Node parent = move->second;
        if (!can_end_[parent]) open.push_back(parent);
        can_end_[parent] = true;
      }
    }
  }

  void list_children_first() {
    std::vector<bool> is_seen(graph_.size());
    std::vector<std::pair<Node, std::uint32_t>> path;
    for (Node root = 0; root < graph_.size(); ++root) {
      if (!is_seen[root]) path.emplace_back(root, 0);
      for (is_seen[root] = true; !path.empty();) {
        auto& [node, taken] = path.back();
        if (taken == graph_.children_of(node).size()) {
          order_.push_back(node);
          path.pop_back();
        } else if (const Node child = graph_.children_of(node)[taken++]; !is_seen[child]) {
          is_seen[child] = true;
          path.emplace_back(child, 0);
        }
      }
    }
  }

  std::vector<Equation> equations_of_graph() const {
    if (graph_.children.size() > most_terms()) refuse();
    std::vector<Equation> equations(graph_.size());
    for (Node node = 0; node < graph_.size(); ++node) {
      for (const Node child : is_open(node) ? graph_.children_of(node) : std::span<const Node>()) {
        if (!is_open(child)) add(equations[node].known, stored(child), 1);
        if (!is_open(child) || child == node) continue;
        equations[node].terms[child] += 1;
        equations[child].users.insert(node);
      }
    }
    return equations;
  }

  // In passes that take ever longer equations, which keeps the others short. Returns the order.
  std::vector<Node> eliminate_all(std::vector<Equation>& equations) const {
    std::vector<Node> left;
    std::ranges::copy_if(order_, std::back_inserter(left),
                         [&](Node node) { return is_open(node); });
    std::vector<Node> order;
    std::uint64_t terms = graph_.children.size();
    for (std::uint64_t most_work = 0; !left.empty(); most_work += most_work / 4 + 1) {
      std::erase_if(left, [&](Node node) {
        Equation& equation = equations[node];
        if (equation.terms.size() * equation.users.size() > most_work) return false;
        Wide total = equation.known[0] + equation.known[1] + equation.known[2];
        for (const auto& [unknown, factor] : equation.terms) total += factor;
        if (total < 1e-4000L || terms > most_terms()) refuse();
        for (Wide& part : equation.known) part /= total;
        for (auto& [unknown, factor] : equation.terms) {
          factor /= total;
          equations[unknown].users.erase(node);
        }
        for (const Node user : std::exchange(equation.users, {})) {
          const Wide share = equations[user].terms.extract(node).mapped();
          add(equations[user].known, equation.known, share);
          --terms;
          for (const auto& [unknown, factor] : equation.terms) {
            if (unknown == user) continue;
            equations[user].terms[unknown] += share * factor;
            terms += equations[unknown].users.insert(user).second ? 1 : 0;
          }
        }
        order.push_back(node);
        if (order.size() % 256 == 0)
          progress_.update({"solving random play again", order.size(), order_.size(), "positions"});
        return true;
      });
    }
    return order;
  }

  static std::uint64_t most_terms() {
    constexpr std::uint64_t bytes_per_term = 200;
    return memory_for(MemoryUse::table) / bytes_per_term;
  }
  [[noreturn]] static void refuse() {
    throw LimitError(
        Remedy{"`quick` checks the digests alone"},
        "random play takes too long to end for its values to be proven in this memory");
  }

  const MoveGraph& graph_;
  const std::vector<RandomPlay>& values_;
  double score_unit_;
  double tolerance_;
  Progress& progress_;
  std::vector<Node> order_;
  std::vector<bool> can_end_ = std::vector<bool>(graph_.size());
};

}  // namespace

void prove_random_play(const MoveGraph& graph, const std::vector<RandomPlay>& values, int max_score,
                       double tolerance, const std::function<void(Node, const char*)>& complain,
                       Progress& progress) {
  const ChainProof proof(graph, values, max_score, tolerance, progress);
  bool agree = true;
  for (Node node = 0; node < graph.size(); ++node) {
    if (proof.residual(node) <= tolerance) continue;
    complain(node, "its random-play values are not the mean of its moves'");
    agree = false;
  }
  if (agree && !proof.bounds_errors()) proof.solve_again(complain);
}

}  // namespace plybase
