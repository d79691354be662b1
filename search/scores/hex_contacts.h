// The free cells of a Hex board as one side sees them: which of them touch, directly or through a
// group of its stones, and which can never help it.
#pragma once

#include <array>

#include "games/hex_board.h"

namespace plybase {

class HexContacts {
 public:
  // No more groups can have two free neighbours.
  static constexpr int most_groups = 32;
  // These two are the edges, each with the stones that are joined to it.
  static constexpr int near_edge = 0;
  static constexpr int far_edge = 1;

  // If the side has won, nothing else is found out.
  HexContacts(const HexBoard& board, Side side, Bits stones, Bits free) : free_(free) {
    const Bits near = board.flooded(board.near_edge(side), stones);
    has_won_ = (near & board.far_edge(side)) != 0;
    if (has_won_) return;
    const Bits far = board.flooded(board.far_edge(side), stones);
    liberties_[groups_++] = (board.grown(near) | board.near_edge(side)) & free;
    liberties_[groups_++] = (board.grown(far) | board.far_edge(side)) & free;
    for (Bits rest = stones & ~near & ~far; rest != 0;) {
      const Bits group = board.flooded(rest & -rest, rest);
      rest ^= group;
      if (const Bits around = board.grown(group) & free; (around & (around - 1)) != 0)
        liberties_[groups_++] = around;
    }
    for (const int cell : Cells(free)) touching_[cell] = board.grown(bit(cell)) & free;
    for (int group = 0; group < groups_; ++group) {
      for (const int cell : Cells(liberties_[group])) touching_[cell] |= liberties_[group];
    }
  }

  bool has_won() const { return has_won_; }
  Bits free() const { return free_; }
  int groups() const { return groups_; }
  // The free cells beside the group.
  Bits liberties(int group) const { return liberties_[group]; }
  // With the cell itself.
  Bits touching(int cell) const { return touching_[cell]; }

  // Whether all that it touches touch each other, so that any chain through it can leave it out.
  // That stays so whoever takes other cells, and its colour then changes no result.
  bool is_dead(int cell) const {
    if (is_at(near_edge, cell) || is_at(far_edge, cell)) return off_edge(cell) == 0;
    for (const int other : Cells(touching_[cell])) {
      if ((touching_[cell] & ~touching_[other]) != 0) return false;
    }
    return true;
  }

  // For a cell that is not dead: those with any one of which the opponent makes it so.
  Bits killers_of(int cell) const {
    const auto if_single = [](Bits cells) { return (cells & (cells - 1)) == 0 ? cells : 0; };
    if (is_at(near_edge, cell) || is_at(far_edge, cell)) return if_single(off_edge(cell));
    const Bits around = touching_[cell] ^ bit(cell);
    Bits killers = around;
    for (const int other : Cells(around)) {
      if (const Bits apart = around & ~touching_[other]; apart != 0)
        killers &= bit(other) | if_single(apart);
      if (killers == 0) break;
    }
    return killers;
  }

 private:
  bool is_at(int edge, int cell) const { return has(liberties_[edge], cell); }
  // What a cell at an edge touches away from it. One at both edges wins, and nothing makes it dead.
  Bits off_edge(int cell) const {
    if (is_at(near_edge, cell) && is_at(far_edge, cell)) return ~Bits{0};
    return touching_[cell] & ~liberties_[is_at(near_edge, cell) ? near_edge : far_edge];
  }

  Bits free_;
  bool has_won_;
  int groups_ = 0;
  std::array<Bits, most_groups> liberties_;
  std::array<Bits, max_cells> touching_;
};

}  // namespace plybase
