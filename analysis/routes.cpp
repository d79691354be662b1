#include "analysis/sampler.h"

#include <algorithm>
#include <unordered_set>

#include "analysis/route_guide.h"
#include "analysis/unmoves.h"

namespace plybase {
namespace {

// A beam search, a placement at a time.
class RouteSearch {
 public:
  explicit RouteSearch(CellOracle& oracle)
      : oracle_(oracle), rules_(oracle.rules()), guide_(rules_) {}

  std::optional<std::vector<Move>> find(const State& state) {
    constexpr std::size_t widest = 2048;
    const RequestClock::Running timed;
    for (std::size_t width = 2; width <= widest; width *= 4) {
      steps_ = {{state}};
      is_cut_ = false;
      std::size_t first = 0;
      for (int pieces = state.position.pieces(); pieces > rules_.start().pieces(); --pieces)
        first = take_back_from(first, width);
      for (std::size_t at = first; at < steps_.size(); ++at) {
        if (steps_[at].state == rules_.start_state()) return moves_from(at);
      }
      if (!is_cut_) break;
    }
    return std::nullopt;
  }

 private:
  // From `state`, the move and perhaps a pass lead to the step `next`.
  struct Step {
    State state;
    Move move = 0;
    std::size_t next = 0;
    int merit = 0;
  };

  std::vector<Move> moves_from(std::size_t at) const {
    std::vector<Move> moves;
    for (; at != 0; at = steps_[at].next) {
      moves.push_back(steps_[at].move);
      if (steps_[at].state.to_move == steps_[steps_[at].next].state.to_move)
        moves.push_back(pass_move);
    }
    return moves;
  }

  // Returns where the new layer begins.
  std::size_t take_back_from(std::size_t first, std::size_t width) {
    const std::size_t end = steps_.size();
    std::vector<Step> layer;
    least_merit_ = INT32_MIN;
    for (std::size_t at = first; at < end; ++at) {
      const State& state = steps_[at].state;
      add_parents(state, at, layer);
      const State passer{state.position.passed(), other(state.to_move)};
      if (rules_.status(passer.position) == Status::pass) add_parents(passer, at, layer);
      // Most of those that are kept turn out not to be legal, or to be there twice.
      if (layer.size() > 16 * width + 1024) keep_best(layer, 8 * width + 512);
    }
    const auto order = [](const Step& step) {
      return std::pair(step.merit, seed_of(step.state.position));
    };
    std::ranges::make_heap(layer, {}, order);
    std::unordered_set<State, PositionHash> seen;
    for (; !layer.empty() && steps_.size() - end < width; layer.pop_back()) {
      std::ranges::pop_heap(layer, {}, order);
      const Step& step = layer.back();
      if (is_legal(step) && seen.insert(step.state).second && may_arise(step.state.position))
        steps_.push_back(step);
    }
    is_cut_ = is_cut_ || !layer.empty();
    return end;
  }

  void keep_best(std::vector<Step>& layer, std::size_t size) {
    const auto last = layer.begin() + static_cast<std::ptrdiff_t>(size);
    std::ranges::nth_element(layer, last, std::greater(), &Step::merit);
    least_merit_ = last->merit;
    layer.erase(last, layer.end());
    is_cut_ = true;
  }

  void add_parents(const State& state, std::size_t at, std::vector<Step>& layer) {
    const Position after = state.position;
    constexpr std::size_t most_ways_to_flip = 256;
    for (const int cell : Cells(after.opponent)) {
      const Bits occupied = after.occupied() ^ bit(cell);
      const std::span<const Position> parents = unmoves_.before(after, cell, most_ways_to_flip);
      pacer_.add(parents.size() * rules_.work_per_move());
      if (parents.empty() || !guide_.can_grow(occupied)) continue;
      const RouteGuide::Shape shape = guide_.shape_of(occupied);
      for (const Position before : parents) {
        const int merit = guide_.merit_of(before, shape);
        if (merit > least_merit_)
          layer.push_back({{before, other(state.to_move)}, cell, at, merit});
      }
    }
  }

  bool is_legal(const Step& step) const {
    const State& next = steps_[step.next].state;
    return has(rules_.placements(step.state.position), step.move) &&
           rules_.place(step.state.position, step.move) ==
               (next.to_move == step.state.to_move ? next.position.passed() : next.position);
  }

  bool may_arise(Position position) {
    return !oracle_.is_within_file({position}) || oracle_.is_stored({position});
  }

  CellOracle& oracle_;
  const Rules& rules_;
  RouteGuide guide_;
  std::vector<Step> steps_;
  bool is_cut_ = false;
  int least_merit_ = 0;
  Unmoves unmoves_{rules_};
  Pacer pacer_;
};

}  // namespace

Turn with_route(Oracle& oracle, const State& state) try {
  CellOracle* cells = oracle.of_cells();
  return {state, cells != nullptr ? RouteSearch(*cells).find(state) : oracle.stored_route(state)};
} catch (const OutOfTime&) {
  return {state};
}

}  // namespace plybase
