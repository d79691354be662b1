// The positions that an agent's likely moves and its opponent's sound ones lead to. The likeliest
// comes first, as if the opponent picked at random, and of equals the one with the best defence.
#pragma once

#include <cmath>
#include <deque>
#include <map>
#include <queue>
#include <tuple>
#include <unordered_set>

#include "base/memory_budget.h"
#include "games/game.h"

namespace plybase {

class Lines {
 public:
  struct Line {
    State state;
    std::uint32_t parent = 0;
    Move move = pass_move;
    // Without passes.
    int depth = 0;
    // Minus the logarithm of its weight.
    double rarity = 0;
    // How many better moves the opponent has passed over.
    int detours = 0;
    // That the agent plays its part.
    double chance = 1;
  };

  explicit Lines(const State& start) { push(add({start}).value()); }

  const Line& operator[](std::uint32_t index) const { return lines_[index]; }
  bool empty() const { return open_.empty(); }

  // Nothing if another line has led there.
  std::optional<std::uint32_t> add(const Line& line) {
    constexpr std::uint64_t bytes_per_line = 160;
    if (!seen_.insert(line.state).second) return std::nullopt;
    lines_.push_back(line);
    ++unfinished_[line.depth];
    if (lines_.size() % 4096 == 0) is_full_ = !claim_.try_resize(lines_.size() * bytes_per_line);
    return lines_.size() - 1;
  }
  void push(std::uint32_t index) {
    open_.emplace(std::llround(lines_[index].rarity * 1000), lines_[index].detours, index);
  }
  std::uint32_t pop() {
    const std::uint32_t index = std::get<2>(open_.top());
    open_.pop();
    return index;
  }
  void finish(std::uint32_t index) {
    if (--unfinished_[lines_[index].depth] == 0) unfinished_.erase(lines_[index].depth);
    deepest_ = std::max(deepest_, lines_[index].depth);
  }

  bool is_full() const { return is_full_; }
  int depth_covered() const { return unfinished_.empty() ? deepest_ : unfinished_.begin()->first; }
  std::vector<Move> moves_to(std::uint32_t index) const {
    std::vector<Move> moves;
    for (; index != 0; index = lines_[index].parent) moves.push_back(lines_[index].move);
    return {moves.rbegin(), moves.rend()};
  }

 private:
  using Place = std::tuple<long long, int, std::uint32_t>;

  std::deque<Line> lines_;
  std::unordered_set<State, PositionHash> seen_;
  std::priority_queue<Place, std::vector<Place>, std::greater<>> open_;
  // How many there are of each depth.
  std::map<int, std::uint64_t> unfinished_;
  int deepest_ = 0;
  bool is_full_ = false;
  MemoryClaim claim_;
};

}  // namespace plybase
