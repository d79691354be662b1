// A class's values while the solver holds them, in three sizes. All is constexpr, which lets a GPU
// run the very same arithmetic.
#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

#include "games/values.h"

namespace plybase {

// These cross to a GPU, so they have no empty member, which nvcc may lay out otherwise.
template <class Real, std::size_t Sums>
struct TallyFields {
  std::array<Real, Sums> sums{};
  // preference(), shifted to be positive. Zero while no move has been added.
  std::uint16_t best_preference = 0;
  // How many have been added.
  std::uint16_t moves = 0;
};
template <class Real>
struct TallyFields<Real, 0> {
  std::uint16_t best_preference = 0;
};

// The values are kept as the parent sees them, that is, as those of the move that leads here. A
// parent then only has to add its children's sums and take the highest best_preference.
template <class Real, std::size_t Sums>
struct Tally : TallyFields<Real, Sums> {
  enum : std::size_t { win, loss, score, draw };
  static constexpr bool has_random = Sums > 0;
  using TallyFields<Real, Sums>::best_preference;

  static constexpr int preference_offset = 64 * 256;
  constexpr int best_score() const { return best_preference / 256 - 64; }
  constexpr int best_distance() const {
    return (best_preference ^ (best_score() > 0 ? 255 : 0)) % 256;
  }
  constexpr void set_best(int best, int distance) {
    best_preference = static_cast<std::uint16_t>(preference(best, distance) + preference_offset);
  }

  constexpr void add(const Tally& move) {
    best_preference =
        move.best_preference > best_preference ? move.best_preference : best_preference;
    if constexpr (has_random) {
      for (std::size_t i = 0; i < Sums; ++i) this->sums[i] += move.sums[i];
      ++this->moves;
    }
  }

  constexpr bool operator==(const Tally& other) const {
    if constexpr (has_random)
      return best_preference == other.best_preference && this->sums == other.sums;
    return best_preference == other.best_preference;
  }

  constexpr void take_means() {
    if constexpr (has_random) {
      // A finished position has no moves.
      const auto divisor = static_cast<Real>(this->moves + (this->moves == 0 ? 1 : 0));
      for (Real& sum : this->sums) sum /= divisor;
    }
  }

  constexpr void set_finished(int result) {
    set_best(result, 0);
    if constexpr (has_random) {
      this->sums[win] = result > 0;
      this->sums[loss] = result < 0;
      this->sums[score] = static_cast<Real>(result);
      if constexpr (Sums > draw) this->sums[draw] = result == 0;
    }
  }

  // Becomes `other` as the other player sees it, `placements` further from the end. It goes field
  // by field, since copying a whole tally that was just written in parts stalls the processor.
  constexpr void set_turned(const Tally& other, int placements) {
    // Negating a score mirrors its best_preference, since a winner's distance counts down. A draw's
    // does not. Masks stand for the three cases, so that a loop of these has no branch.
    const std::uint16_t before = other.best_preference;
    const std::uint16_t unless_drawn = before / 256 == preference_offset / 256 ? 0 : UINT16_MAX;
    const std::uint16_t if_lost = before < preference_offset ? UINT16_MAX : 0;
    best_preference = before + placements +
                      (unless_drawn & (2 * preference_offset + 255 - 2 * before)) -
                      (if_lost & 2 * placements);
    if constexpr (has_random) {
      const Real wins = other.sums[win];
      this->sums[win] = other.sums[loss];
      this->sums[loss] = wins;
      this->sums[score] = 0 - other.sums[score];
      if constexpr (Sums > draw) this->sums[draw] = other.sums[draw];
    }
  }
};

using MinimaxTally = Tally<float, 0>;
// For the packed layout. Its error, under 1e-7 a layer, is far below that layout's rounding.
using SingleTally = Tally<float, 3>;
// For the rows layout. Draws have a sum of their own, so that a chance of zero is exactly zero.
using DoubleTally = Tally<double, 4>;

enum class TallyKind { minimax, single_precision, double_precision };

// Calls `visit` with a tally of that kind, for its type.
template <class Visit>
auto with_tally(TallyKind kind, Visit visit) {
  if (kind == TallyKind::minimax) return visit(MinimaxTally{});
  return kind == TallyKind::single_precision ? visit(SingleTally{}) : visit(DoubleTally{});
}

inline std::size_t bytes_of_tally(TallyKind kind) {
  return with_tally(kind, [](auto tally) { return sizeof tally; });
}

}  // namespace plybase
