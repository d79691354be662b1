// The vocabulary that everything else is written in.
//
// A set of cells is one word, with a bit for each cell, row by row from the top left:
//
//        a  b  c  d
//     1  0  1  2  3
//     2  4  5  6  7
//     3  8  9 10 11
//
// A Position is relative to the side to move, so swapping both colours and the turn leaves it
// unchanged. A State adds the colours back. A game without cells makes its own use of the two
// words.
#pragma once

#include <bit>
#include <compare>
#include <cstddef>
#include <cstdint>

namespace plybase {

using Bits = std::uint64_t;
constexpr int max_cells = 64;

constexpr Bits bit(int cell) {
  return Bits{1} << cell;
}
constexpr bool has(Bits cells, int cell) {
  return (cells & bit(cell)) != 0;
}
constexpr int count(Bits cells) {
  return std::popcount(cells);
}
constexpr Bits low_bits(int how_many) {
  return how_many >= 64 ? ~Bits{0} : bit(how_many) - 1;
}
constexpr int sign(int value) {
  return static_cast<int>(value > 0) - static_cast<int>(value < 0);
}

// for (int cell : Cells(bits)) visits the cells in rising order.
class Cells {
 public:
  constexpr explicit Cells(Bits bits) : rest_(bits) {}
  constexpr Cells begin() const { return *this; }
  static constexpr Cells end() { return Cells(0); }
  constexpr int operator*() const { return std::countr_zero(rest_); }
  constexpr void operator++() { rest_ &= rest_ - 1; }
  constexpr bool operator==(const Cells&) const = default;

 private:
  Bits rest_;
};

// A cell, `pass_move`, or in a game without cells a number from `first_named_move` up.
using Move = int;
constexpr Move pass_move = max_cells;
constexpr Move first_named_move = pass_move + 1;

enum class Side : std::uint8_t { first = 1, second = 2 };
constexpr Side other(Side side) {
  return side == Side::first ? Side::second : Side::first;
}
constexpr int number(Side side) {
  return static_cast<int>(side);
}

// What turns a value for one side into that for another.
constexpr int view_sign(Side one, Side another) {
  return one == another ? 1 : -1;
}

enum class Status : std::uint8_t { playing, pass, over };

struct Position {
  Bits mover = 0;
  Bits opponent = 0;

  constexpr Bits occupied() const { return mover | opponent; }
  constexpr int pieces() const { return count(occupied()); }
  constexpr Position passed() const { return {opponent, mover}; }
  constexpr auto operator<=>(const Position&) const = default;
};

struct State {
  Position position;
  Side to_move = Side::first;

  static constexpr State of(Bits first, Bits second, Side to_move) {
    return {to_move == Side::first ? Position{first, second} : Position{second, first}, to_move};
  }
  constexpr Bits pieces_of(Side side) const {
    return side == to_move ? position.mover : position.opponent;
  }
  constexpr bool operator==(const State&) const = default;
};

// The order in which classes are stored: by layer, then by slice, then by the mover's pieces.
constexpr bool stored_before(Position a, Position b) {
  if (a.occupied() == b.occupied()) return a.mover < b.mover;
  return a.pieces() != b.pieces() ? a.pieces() < b.pieces() : a.occupied() < b.occupied();
}

// For random games, which are the same on every machine and in every release.
constexpr Bits seed_of(Position position) {
  Bits mixed = position.mover * 0x9E3779B97F4A7C15U;
  mixed = (mixed ^ (mixed >> 32) ^ position.opponent) * 0xD6E8FEB86659FD93U;
  return mixed ^ (mixed >> 32);
}

// Tables pick a slot by the low bits, which it takes a further round to make depend on every cell.
constexpr Bits hash_of(Position position) {
  const Bits mixed = seed_of(position) * 0xD6E8FEB86659FD93U;
  return mixed ^ (mixed >> 32);
}

struct PositionHash {
  constexpr std::size_t operator()(Position position) const noexcept {
    return static_cast<std::size_t>(hash_of(position));
  }
  constexpr std::size_t operator()(const State& state) const noexcept {
    return (*this)(state.position) + static_cast<std::size_t>(state.to_move);
  }
};

}  // namespace plybase
