#include "search/tuned_search.h"

#include <algorithm>
#include <array>

#include "search/longest_draw.h"

namespace plybase {
namespace {

// With fewer placements left, ordering moves costs more than it saves.
constexpr int shallow_depth = 3;
// Take corners, and keep away from the cells that give them up.
constexpr Weights ordering_weights{20, -4, 0};

}  // namespace

void TunedSearch::aim(Position root, int depth, bool prefer_short_games) {
  depth = std::min(depth, rules_.geometry().empties(root));
  goal_pieces_ = root.pieces() + depth;
  prefer_short_games_ = prefer_short_games;
  constexpr std::size_t least_entries = 1024;
  std::size_t entries = std::min(std::uint64_t{1} << std::clamp(depth + 3, 10, 21),
                                 std::bit_floor(memory_ / sizeof(Entry) | least_entries));
  if (entries <= table_.size()) return;
  while (entries > std::max(table_.size(), least_entries) &&
         !claim_.try_resize(entries * sizeof(Entry)))
    entries /= 2;
  claim_.resize(entries * sizeof(Entry));
  table_.grow_and_discard(entries);
}

void TunedSearch::count_node() {
  ++nodes_;
  pacer_.add(work_per_node_);
}

SearchResult TunedSearch::search(Position root, int depth) {
  const MemoryClaim::InUse in_use(claim_);
  aim(root, depth, false);
  const std::uint64_t nodes_before = nodes_;
  SearchResult result;
  result.value = -infinite;
  for (const Move move : depth > 0 ? rules_.moves(root) : MoveList()) {
    result.moves.push_back({move, -value_of(rules_.play(root, move), -infinite, infinite)});
    result.value = std::max(result.value, result.moves.back().value);
  }
  if (result.moves.empty()) {
    result.value = value_of(root, -infinite, infinite);
  } else {
    ++nodes_;
  }
  result.nodes = nodes_ - nodes_before;
  return result;
}

Values TunedSearch::solve(Position position) {
  const MemoryClaim::InUse in_use(claim_);
  // Where all wins score alike, the shortest one that a shallow search proves is the shortest of
  // all.
  for (int depth = 1;
       !rules_.wins_have_margins() && depth < rules_.geometry().empties(position) / 2; depth += 2) {
    aim(position, depth, true);
    if (value_of(position, decisive - 1, decisive) < decisive &&
        value_of(position, -decisive, 1 - decisive) > -decisive)
      continue;
    return values_of(position, value_of(position, -infinite, infinite));
  }
  aim(position, max_cells, true);
  const int value = value_of(position, -infinite, infinite);
  if (value == 0) {
    const auto is_won = [&](Position child) { return value_of(child, 0, 1) > 0; };
    return {0, longest_draw(rules_, position, is_won), std::nullopt};
  }
  return values_of(position, value);
}

Values TunedSearch::values_of(Position position, int value) {
  const int score = plain_value(value);
  const int final_pieces = sign(score) * (value_of_result(score) - value);
  return {score, final_pieces - position.pieces(), std::nullopt};
}

int TunedSearch::finished_value(Position position) const {
  const int score = rules_.final_score(position);
  return value_of_result(score) - (prefer_short_games_ ? sign(score) * position.pieces() : 0);
}

int TunedSearch::value_of(Position position, int alpha, int beta) {
  return deep(position, rules_.placements(position), goal_pieces_ - position.pieces(), alpha, beta);
}

int TunedSearch::shallow(Position position, int depth, int alpha, int beta) {
  count_node();
  if (rules_.geometry().empties(position) == 0) return finished_value(position);
  const Bits placements = rules_.placements(position);
  if (placements == 0 && !rules_.must_pass_without_placement(position)) {
    return finished_value(position);
  }
  // solve() asks only for wins and losses.
  if (depth == 0) return prefer_short_games_ ? 0 : rules_.estimate(position, weights_);
  if (placements == 0) return -shallow(position.passed(), depth, -beta, -alpha);
  int best = -infinite;
  for (const int cell : Cells(placements)) {
    best = std::max(
        best, -shallow(rules_.place(position, cell), depth - 1, -beta, -std::max(alpha, best)));
    if (best >= beta) break;
  }
  return best;
}

// Best first: the table's move, then those that win at once or leave the opponent least to do.
int TunedSearch::order_children(Position position, Bits placements, int first_cell,
                                Child* children) const {
  int size = 0;
  for (const int cell : Cells(placements)) {
    const Position next = rules_.place(position, cell);
    Child child{next.mover, next.opponent, rules_.placements(next), cell, -infinite};
    if (cell != first_cell) {
      child.order = child.placements == 0 && !rules_.must_pass_without_placement(next)
                        ? finished_value(next)
                        : 16 * count(child.placements) + rules_.estimate(next, ordering_weights);
    }
    int at = size++;
    for (; at > 0 && children[at - 1].order > child.order; --at) children[at] = children[at - 1];
    children[at] = child;
  }
  return size;
}

// Of a pair of slots, the one that has the position, or else the one that stands for less work.
TunedSearch::Entry& TunedSearch::slot_for(Position position, int goal) {
  const std::size_t index = PositionHash()(position) & (table_.size() - 1);
  Entry& a = table_[index];
  Entry& b = table_[index ^ 1];
  if (a.position == position) return a;
  if (b.position == position) return b;
  if (a.goal != goal) return a;
  if (b.goal != goal) return b;
  return a.position.pieces() > b.position.pieces() ? a : b;
}

int TunedSearch::deep(Position position, Bits placements, int depth, int alpha, int beta) {
  if (depth <= shallow_depth) return shallow(position, depth, alpha, beta);
  count_node();
  if (placements == 0) {
    if (!rules_.must_pass_without_placement(position)) return finished_value(position);
    return -value_of(position.passed(), -beta, -alpha);
  }

  const int goal = goal_pieces_ * 2 + (prefer_short_games_ ? 1 : 0);
  Entry entry = slot_for(position, goal);
  if (entry.position != position) entry = {position};
  if (entry.goal != goal) entry = {position, -infinite, infinite, goal, entry.best_cell};
  // Nothing beats winning by the most there is with the very next move.
  entry.upper = std::min(entry.upper, value_of_result(rules_.max_score()) -
                                          (prefer_short_games_ ? position.pieces() + 1 : 0));
  if (entry.lower >= beta || entry.lower == entry.upper) return entry.lower;
  if (entry.upper <= alpha) return entry.upper;
  alpha = std::max(alpha, entry.lower);
  beta = std::min(beta, entry.upper);

  std::array<Child, max_cells> children;
  const int size = order_children(position, placements, entry.best_cell - 1, children.data());
  int best = -infinite;
  for (int i = 0; i < size && best < beta; ++i) {
    const Child& child = children[i];
    const int floor = std::max(alpha, best);
    const auto within = [&](int low, int high) {
      return -deep({child.mover, child.opponent}, child.placements, depth - 1, -high, -low);
    };
    int value = within(floor, i == 0 ? beta : floor + 1);
    if (i > 0 && value > floor && value < beta) value = std::max(value, within(value, beta));
    if (value > best) entry.best_cell = child.cell + 1;
    best = std::max(best, value);
  }
  if (best > alpha) entry.lower = best;
  if (best < beta) entry.upper = best;
  slot_for(position, goal) = entry;
  return best;
}

}  // namespace plybase
