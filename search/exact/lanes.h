// A word for each of the four axes of a board, worked on at once.
//
// These are the compilers' portable vectors. All that uses them is inlined into a node function, of
// which there are two: a plain one, and one that is compiled for AVX2 and picked at run time. The
// two pass vectors differently, so no function without PLYBASE_INLINE may take or give one, not
// even std::bit_cast.
#pragma once

#include <array>
#include <cstdint>

#if defined(PLYBASE_SANITIZED)
// With a check at each step, a whole node in one function would take minutes to compile.
#define PLYBASE_INLINE inline
#define PLYBASE_FAST_TARGET
#elif defined(__x86_64__)
#define PLYBASE_INLINE [[gnu::always_inline]] inline
#define PLYBASE_FAST_TARGET [[gnu::target("avx2,bmi,bmi2,popcnt"), gnu::noinline]]
#else
#define PLYBASE_INLINE [[gnu::always_inline]] inline
#define PLYBASE_FAST_TARGET [[gnu::noinline]]
#endif

namespace plybase {

inline bool has_fast_target() {
#ifdef __x86_64__
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
#else
  return false;
#endif
}

// AMD's processors before Zen 3 have the instructions, but take a hundred times as long.
inline bool has_fast_bit_gathering() {
#ifdef __x86_64__
  return has_fast_target() && !__builtin_cpu_is("amdfam15h") && !__builtin_cpu_is("amdfam17h");
#else
  return false;
#endif
}

// Only where has_fast_bit_gathering(). An intrinsic could not be inlined through plain functions.
PLYBASE_INLINE std::uint64_t gather_bits(std::uint64_t word, [[maybe_unused]] std::uint64_t mask) {
#ifdef __x86_64__
  asm("pext %2, %1, %0" : "=r"(word) : "r"(word), "r"(mask));
#endif
  return word;
}
PLYBASE_INLINE std::uint64_t scatter_bits(std::uint64_t word, [[maybe_unused]] std::uint64_t mask) {
#ifdef __x86_64__
  asm("pdep %2, %1, %0" : "=r"(word) : "r"(word), "r"(mask));
#endif
  return word;
}

using Lanes [[gnu::vector_size(32), gnu::aligned(32)]] = std::uint64_t;

PLYBASE_INLINE Lanes each_lane(std::uint64_t word) {
  // Written so, GCC makes one broadcast of it and not four insertions.
  using Pair [[gnu::vector_size(16)]] = std::uint64_t;
  const Pair pair{word, 0};
  return __builtin_shufflevector(pair, pair, 0, 0, 0, 0);
}
PLYBASE_INLINE std::uint64_t any_lane(Lanes lanes) {
  // In halves, since a shuffle of a whole vector takes twice as long.
  const auto half =
      __builtin_shufflevector(lanes, lanes, 0, 1) | __builtin_shufflevector(lanes, lanes, 2, 3);
  return (half | __builtin_shufflevector(half, half, 1, 0))[0];
}

// The same for boards that need two words, a lane at a time.
__extension__ using DoubleWord = unsigned __int128;

struct DoubleLanes {
  std::array<DoubleWord, 4> words;

  DoubleWord operator[](int lane) const { return words[lane]; }
  template <class Operation>
  DoubleLanes with(const DoubleLanes& other, Operation operation) const {
    DoubleLanes result;
    for (int lane = 0; lane < 4; ++lane) result.words[lane] = operation(words[lane], other[lane]);
    return result;
  }
  DoubleLanes operator&(const DoubleLanes& other) const {
    return with(other, [](auto a, auto b) { return a & b; });
  }
  DoubleLanes operator|(const DoubleLanes& other) const {
    return with(other, [](auto a, auto b) { return a | b; });
  }
  DoubleLanes operator^(const DoubleLanes& other) const {
    return with(other, [](auto a, auto b) { return a ^ b; });
  }
  DoubleLanes operator<<(const DoubleLanes& other) const {
    return with(other, [](auto a, auto b) { return a << b; });
  }
  DoubleLanes operator>>(const DoubleLanes& other) const {
    return with(other, [](auto a, auto b) { return a >> b; });
  }
};

inline DoubleLanes each_lane(DoubleWord word) {
  return {{word, word, word, word}};
}
inline DoubleWord any_lane(const DoubleLanes& lanes) {
  return lanes[0] | lanes[1] | lanes[2] | lanes[3];
}

}  // namespace plybase
