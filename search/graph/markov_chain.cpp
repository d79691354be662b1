#include "search/graph/markov_chain.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/request_clock.h"
#include "base/text.h"
#include "search/graph/elimination.h"

namespace plybase {
namespace {

constexpr double sweep_tolerance = 1e-13;
// Up to here elimination is the quicker method, whatever the cycles are like.
constexpr std::size_t most_positions_eliminated_at_once = 24;
// Smaller figures have lost digits.
constexpr double least_trusted_chance = 1e-280;

double chance_of_ending(const RandomPlay& outcome) {
  return outcome.win + outcome.draw + outcome.loss;
}

}  // namespace

void MarkovChain::settle(const Components& components) {
  std::uint64_t done = 0;
  components.for_each([&](std::span<const Node> component) {
    settle(component);
    if (++done % (1 << 14) != 0) return;
    check_clock();
    progress_.update({"following random play", done, components.ends.size(), "components"});
  });
}

void MarkovChain::settle(std::span<const Node> component) {
  if (has_cycle(graph_, component)) return settle_cycles(component);
  const Node node = component[0];
  values_[node] = graph_.is_over(node) ? Values::finished(graph_.results[node]).random.value()
                                       : mean_of_children(node, values_);
}

RandomPlay MarkovChain::mean_of_children(Node node, const LargeVector<RandomPlay>& values) const {
  const std::span<const Node> children = graph_.children_of(node);
  RandomPlay sum;
  if (!chances_.empty()) {
    for (const double* chance = &chances_[graph_.first_move[node]]; const Node child : children)
      sum.add(values[child], *chance++);
    return sum;
  }
  for (std::uint32_t move = graph_.first_move[node]; const Node child : children)
    sum.add(graph_.is_swapping(move++) ? values[child].for_opponent() : values[child]);
  const auto moves = static_cast<double>(children.size());
  return {sum.win / moves, sum.draw / moves, sum.loss / moves, sum.score / moves};
}

void MarkovChain::settle_cycles(std::span<const Node> component) {
  for (const Node node : component) values_[node] = {};
  bool has_way_out = false;
  double largest_score = 1;
  for (const Node node : component) {
    for (std::uint32_t move = graph_.first_move[node]; move < graph_.first_move[node + 1]; ++move) {
      if (!chances_.empty() && chances_[move] == 0) continue;
      const RandomPlay& outcome = values_[graph_.children[move]];
      has_way_out = has_way_out || chance_of_ending(outcome) > 0;
      largest_score = std::max(largest_score, std::abs(outcome.score));
    }
  }
  if (!has_way_out) {
    for (const Node node : component) values_[node].draw = 1;
  } else if (component.size() > most_positions_eliminated_at_once ||
             !eliminate(graph_, chances_, component, UINT64_MAX, values_, progress_)) {
    iterate(component, largest_score);
  }
}

// Gauss-Seidel sweeps from below: each adds the games that end after going round once more. A small
// gain proves nothing, but the outcomes of all later gains lie between the least and the most of
// this one's, which bounds the error from both sides. Where that bound falls too slowly, as on a
// long corridor, elimination takes over.
void MarkovChain::iterate(std::span<const Node> component, double largest_score) {
  constexpr double sweeps_worth_waiting_for = 1000;
  constexpr double hopeless_moves = 1e12;
  // A step of elimination takes as long as so many moves of a sweep.
  constexpr double moves_per_step = 30;

  gains_.resize(graph_.size());
  double moves = 0;
  for (const Node node : component) {
    gains_[node] = values_[node] = mean_of_children(node, values_);
    moves += static_cast<double>(graph_.children_of(node).size());
  }
  double earlier_error = 1;
  for (std::uint64_t sweeps = 1;; ++sweeps) {
    const double error = sweep(component, largest_score).error();
    if (error <= sweep_tolerance) break;
    if (moves > 1e5)
      progress_.update({fmt::format("following random play, to within {:.0e}", error)});
    if (!std::has_single_bit(sweeps)) continue;
    const double fall = std::log(std::exchange(earlier_error, error) / error);
    if (sweeps < 64) continue;
    // Rounding ends the fall before the tolerance is met.
    if (fall <= 0 && error < 100 * sweep_tolerance) break;
    const double sweeps_left =
        static_cast<double>(sweeps) / 2 * std::log(error / sweep_tolerance) / std::max(fall, 1e-9);
    if (sweeps_left < sweeps_worth_waiting_for) continue;
    // Each try may take a few times as long as all sweeps so far.
    const auto steps =
        static_cast<std::uint64_t>(static_cast<double>(sweeps) * moves * 8 / moves_per_step);
    if (eliminate(graph_, chances_, component, steps, values_, progress_)) {
      for (const Node node : component) gains_[node] = {};
      return;
    }
    if (static_cast<double>(sweeps) * moves * 100 > hopeless_moves &&
        sweeps_left * moves > hopeless_moves) {
      throw LimitError(Remedy{"`values minimax` leaves the random-play values out"},
                       "play stays so long among {} that its outcome cannot be worked out",
                       counted(component.size(), "position"));
    }
  }
  for (const Node node : component) {
    const RandomPlay gain = std::exchange(gains_[node], {});
    const double rest = 1 - chance_of_ending(values_[node]);
    if (rest > 0 && chance_of_ending(gain) > least_trusted_chance)
      values_[node].add(gain, rest / chance_of_ending(gain));
  }
}

MarkovChain::Rest MarkovChain::sweep(std::span<const Node> component, double largest_score) {
  Rest rest;
  bool is_trusted = true;
  std::array<double, 3> least = {1, 1, 1};
  std::array<double, 3> most = {-1, -1, -1};
  Pacer pacer;
  for (std::size_t at = 0; at < component.size(); ++at, pacer.add()) {
    graph_.prefetch_ahead(component, at, [&](Node child) { __builtin_prefetch(&gains_[child]); });
    if (at + 8 < component.size()) __builtin_prefetch(&values_[component[at + 8]]);
    const Node node = component[at];
    const RandomPlay gain = gains_[node] = mean_of_children(node, gains_);
    values_[node].add(gain);
    rest.most_chance = std::max(rest.most_chance, 1 - chance_of_ending(values_[node]));
    is_trusted = is_trusted && chance_of_ending(gain) > least_trusted_chance;
    if (!is_trusted) continue;
    const double scale = 1 / chance_of_ending(gain);
    const std::array shares = {gain.win * scale, gain.loss * scale,
                               gain.score * scale / largest_score};
    for (std::size_t i = 0; i < shares.size(); ++i) {
      least[i] = std::min(least[i], shares[i]);
      most[i] = std::max(most[i], shares[i]);
    }
  }
  // Where colours swap, each outcome counts with its mirror image.
  if (!graph_.swaps.empty()) {
    least = {std::min(least[0], least[1]), least[1], std::min(least[2], -most[2])};
    most = {std::max(most[0], most[1]), most[1], -least[2]};
  }
  if (is_trusted)
    rest.spread = std::max({most[0] - least[0], most[1] - least[1], most[2] - least[2]});
  return rest;
}

}  // namespace plybase
