#include "search/graph/elimination.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <queue>
#include <unordered_map>

#include "base/memory_budget.h"
#include "base/request_clock.h"

namespace plybase {
namespace {

// A number from 0 up with a far wider range than a double's. A way out that needs the right move
// 2,000 times running is still the only one.
class Weight {
 public:
  Weight() = default;
  explicit Weight(double value, std::int64_t scale = 0) : value_(value), scale_(scale) {
    for (; value_ != 0 && value_ < 1 / unit; --scale_) value_ *= unit;
    for (; value_ > unit; ++scale_) value_ /= unit;
  }

  double plain() const { return at_scale(0); }
  Weight operator*(Weight other) const {
    return Weight(value_ * other.value_, scale_ + other.scale_);
  }
  Weight operator/(Weight other) const {
    return Weight(value_ / other.value_, scale_ - other.scale_);
  }
  Weight operator+(Weight other) const {
    if (value_ == 0 || other.value_ == 0) return value_ == 0 ? other : *this;
    const std::int64_t scale = std::max(scale_, other.scale_);
    return Weight(at_scale(scale) + other.at_scale(scale), scale);
  }

 private:
  static constexpr double unit = 0x1p256;

  double at_scale(std::int64_t scale) const {
    if (scale == scale_) return value_;
    return std::ldexp(value_,
                      256 * static_cast<int>(std::clamp<std::int64_t>(scale_ - scale, -8, 8)));
  }

  // It stands for value × unit^scale.
  double value_ = 0;
  std::int64_t scale_ = 0;
};

// Where play goes next from one position, among those that are left. Moves that come straight back
// change no outcome, and are dropped.
struct ChainRow {
  std::map<Node, Weight> next;
  // The weight of leaving the component, and the mean outcome of that.
  Weight out;
  RandomPlay outcome;
  // Some may have been taken out since.
  std::vector<Node> parents;
  std::uint64_t parents_left = 0;
  bool is_taken_out = false;

  void add_way_out(Weight weight, const RandomPlay& its_outcome) {
    const Weight all = out + weight;
    RandomPlay mean;
    mean.add(outcome, (out / all).plain());
    mean.add(its_outcome, (weight / all).plain());
    out = all;
    outcome = mean;
  }
  // Markowitz's count: the steps that taking it out costs.
  std::uint64_t cost() const { return parents_left * next.size(); }
};

class Elimination {
 public:
  // Measured, with the maps' own.
  static constexpr std::uint64_t bytes_per_row = 300;
  static constexpr std::uint64_t bytes_per_link = 90;

  Elimination(const MoveGraph& graph, MoveChances chances, std::span<const Node> component,
              const LargeVector<RandomPlay>& values)
      : rows_(component.size()) {
    std::unordered_map<Node, Node> row_of;
    for (const Node node : component) row_of.emplace(node, row_of.size());
    for (Node row = 0; const Node node : component) {
      for (std::uint32_t move = graph.first_move[node]; move < graph.first_move[node + 1]; ++move) {
        const double chance = chances.empty() ? 1 : chances[move];
        if (chance == 0) continue;
        if (const auto inside = row_of.find(graph.children[move]); inside != row_of.end()) {
          link(row, inside->second, Weight(chance));
        } else {
          rows_[row].add_way_out(Weight(chance), values[graph.children[move]]);
        }
      }
      ++row;
    }
  }

  // The cheapest first, which keeps the rows short.
  bool take_all_out(std::uint64_t most_steps, MemoryClaim& claim, Progress& progress) {
    using Candidate = std::pair<std::uint64_t, Node>;
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> cheapest;
    for (Node row = 0; row < rows_.size(); ++row) cheapest.emplace(rows_[row].cost(), row);
    std::uint64_t steps = 0;
    for (std::uint64_t next_look = 1 << 16; !cheapest.empty();) {
      const auto [cost, row] = cheapest.top();
      cheapest.pop();
      if (rows_[row].cost() > cost) {
        cheapest.emplace(rows_[row].cost(), row);
        continue;
      }
      if ((steps += rows_[row].cost() + 1) > most_steps) return false;
      if (steps > next_look) {
        next_look = steps + (1 << 16);
        check_clock();
        progress.update(
            {"solving the cycles of random play", order_.size(), rows_.size(), "positions"});
        if (!claim.try_resize(rows_.size() * bytes_per_row +
                              (links_ + rows_[row].cost()) * bytes_per_link))
          return false;
      }
      take_out(row);
    }
    return true;
  }

  void write(std::span<const Node> component, LargeVector<RandomPlay>& values) const {
    for (std::size_t left = order_.size(); left-- > 0;) {
      const auto& row = rows_[order_[left]];
      RandomPlay value;
      value.add(row.outcome, row.out.plain());
      for (const auto& [later, share] : row.next)
        value.add(values[component[later]], share.plain());
      values[component[order_[left]]] = value;
    }
  }

 private:
  void link(Node from, Node to, Weight weight) {
    if (from == to) return;
    const auto [entry, is_new] = rows_[from].next.try_emplace(to);
    entry->second = entry->second + weight;
    if (!is_new) return;
    ++links_;
    rows_[to].parents.push_back(from);
    ++rows_[to].parents_left;
  }

  // Whatever led to it now leads to where it does.
  void take_out(Node taken) {
    ChainRow& row = rows_[taken];
    Weight all = row.out;
    for (const auto& [later, weight] : row.next) all = all + weight;
    const bool can_leave = row.outcome != RandomPlay();
    row.out = row.out / all;
    for (auto& [later, weight] : row.next) {
      weight = weight / all;
      --rows_[later].parents_left;
    }
    row.is_taken_out = true;
    order_.push_back(taken);
    for (const Node parent : std::exchange(row.parents, {})) {
      if (rows_[parent].is_taken_out) continue;
      const Weight there = rows_[parent].next.extract(taken).mapped();
      --links_;
      if (can_leave) rows_[parent].add_way_out(there * row.out, row.outcome);
      for (const auto& [later, share] : row.next) link(parent, later, there * share);
    }
  }

  std::vector<ChainRow> rows_;
  std::vector<Node> order_;
  std::uint64_t links_ = 0;
};

}  // namespace

bool eliminate(const MoveGraph& graph, MoveChances chances, std::span<const Node> component,
               std::uint64_t most_steps, LargeVector<RandomPlay>& values, Progress& progress) {
  if (!graph.swaps.empty()) return false;
  std::uint64_t bytes = component.size() * Elimination::bytes_per_row;
  for (const Node node : component)
    bytes += graph.children_of(node).size() * Elimination::bytes_per_link;
  MemoryClaim claim(MemoryUse::table);
  if (bytes > 1 << 16 && !claim.try_resize(bytes)) return false;
  Elimination elimination(graph, chances, component, values);
  if (!elimination.take_all_out(most_steps, claim, progress)) return false;
  elimination.write(component, values);
  return true;
}

}  // namespace plybase
