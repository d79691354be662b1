#include "search/tree_size.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "base/memory_budget.h"
#include "base/request_clock.h"
#include "base/text.h"

namespace plybase {
namespace {

constexpr std::size_t max_moves_per_layer = 8'000'000;

struct Paths {
  State state;
  std::uint64_t number;
};

void add(std::uint64_t& total, std::uint64_t paths, std::uint64_t times = 1) {
  if (__builtin_mul_overflow(paths, times, &paths) ||
      __builtin_add_overflow(total, paths, &total)) {
    throw LimitError(Remedy{"give a smaller `depth`"}, "the count overflows 64 bits");
  }
}

void merge_equal(std::vector<Paths>& layer) {
  Pacer pacer;
  std::ranges::sort(layer, {}, [&](const Paths& one) {
    pacer.add();
    return std::tuple(one.state.position.mover, one.state.position.opponent, one.state.to_move);
  });
  std::size_t kept = 0;
  for (const Paths& one : layer) {
    if (kept > 0 && layer[kept - 1].state == one.state) {
      add(layer[kept - 1].number, one.number);
    } else {
      layer[kept++] = one;
    }
  }
  layer.resize(kept);
}

}  // namespace

TreeSize count_tree(const Game& game, const State& root, int depth) {
  if (depth == 0) return {1, 1};
  TreeSize size{1, 0};
  std::vector<Paths> layer = {{root, 1}};
  MemoryClaim claim;
  Pacer pacer;
  for (int level = 1; !layer.empty(); ++level) {
    std::size_t moves = 0;
    for (Paths& one : layer) {
      pacer.add(game.work_per_move());
      if (game.has_passes() && game.status(one.state) == Status::pass) {
        add(size.nodes, one.number);
        one.state = game.play(one.state, pass_move);
      }
      const int children = game.moves(one.state).size();
      add(size.nodes, one.number, children);
      if (children == 0 || level == depth) add(size.games, one.number, std::max(children, 1));
      moves += children;
    }
    if (level == depth) break;
    const Remedy shallower{fmt::format("`depth {}` would fit", level)};
    if (moves > max_moves_per_layer) {
      throw LimitError(
          shallower, "the tree is too large to count: the limit is {} distinct moves on one level",
          with_commas(max_moves_per_layer));
    }
    claim.require((layer.capacity() + moves) * sizeof(Paths), "counting the tree", shallower);
    std::vector<Paths> next;
    next.reserve(moves);
    for (const Paths& one : layer) {
      for (const Move move : game.moves(one.state)) {
        pacer.add();
        next.push_back({game.representative(game.play(one.state, move)), one.number});
      }
    }
    merge_equal(next);
    layer = std::move(next);
  }
  return size;
}

double most_positions(const Rules& rules) {
  const Geometry& board = rules.geometry();
  if (!rules.pieces_fall()) return std::pow(3, board.empties(rules.start()));
  return std::pow(std::pow(2, board.height() + 1) - 1, board.width());
}

double estimate_games(const Rules& rules, Position root) {
  constexpr int probes = 200;
  std::mt19937_64 random(seed_of(root));
  double total = 0;
  for (int probe = 0; probe < probes; ++probe) {
    double games = 1;
    Position position = root;
    for (MoveList moves = rules.moves(root); !moves.empty(); moves = rules.moves(position)) {
      games *= moves.size();
      position = rules.play(position, moves[static_cast<int>(random() % moves.size())]);
    }
    total += games;
  }
  return total / probes;
}

}  // namespace plybase
